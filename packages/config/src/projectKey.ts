/**
 * Names what the state folder keeps for one project. The name comes from the path where the project was first used,
 * and stays with the folder when that is moved or renamed.
 */
import { orUndefined } from "@mortise/core"
import { createHash, randomBytes } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { homeOf, type Place, rootOf, stateOf } from "./Place.ts"

const VERSION = 1

interface Marks {
  /** Its inode and time of birth, which a move within one disk keeps. */
  readonly folder?: string | undefined
  /** A hash of the first line of its repository's reflog, which any move keeps, and no other clone has. */
  readonly clone?: string | undefined
}

interface Known extends Marks {
  readonly version: number
  readonly root: string
  readonly key: string
  /** The folder that lay here before this one took over its key. It may turn up elsewhere. */
  readonly former?: (Marks & { readonly untilMs: number }) | undefined
}

const hash = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 32)

/** For what belongs to the path, whichever folder lies there: trust, approvals and caches. */
export const pathKey = (place: Place): string => hash(rootOf(place))

export const projectKey = (place: Place): string => {
  const root = rootOf(place)
  const home = homeOf(place)
  // A working copy is alone in its folder, and has the same key on every worker.
  if (stateOf(place) !== home) return "copy"
  const places = placesIn(home)
  const marks = marksOf(root)
  const own = places.read(root)
  if (!Fs.existsSync(root)) return own?.key ?? hash(root)
  if (own && own.folder === marks.folder) {
    if (marks.clone !== own.clone) places.write(root, own.key, { ...marks, former: own.former })
    return own.key
  }

  // The folder that lay here may have been renamed, to make way for this one. If not, this one goes on in its stead.
  const renamed = siblingWith(root, own?.folder)
  const others = places.all().filter((known) => known.root !== root)
  const hasPast = own ? !renamed : Fs.existsSync(Path.join(home, "sessions", hash(root)))
  const isThisOne = (known: Marks) =>
    (marks.folder !== undefined && known.folder === marks.folder) ||
    (!hasPast && marks.clone !== undefined && known.clone === marks.clone)
  const earlier = others.find((known) => isThisOne(known) && hasLeft(known))
  // Whatever lies there from now on is another project. What this path had is kept under that one.
  if (earlier) places.write(earlier.root, own && !renamed ? own.key : freshKey(), {})
  if (own && renamed) places.write(renamed, own.key)

  const successor = earlier ? undefined : others.find(({ former }) => former && isThisOne(former))
  if (successor?.former) {
    // If it has sessions of its own by now, the two folders share them, and neither loses any.
    const usedMs = Fs.statSync(Path.join(home, "sessions", successor.key), { throwIfNoEntry: false })?.mtimeMs ?? 0
    places.write(successor.root, usedMs > successor.former.untilMs ? successor.key : freshKey())
  }

  const key = (earlier ?? successor)?.key ?? (renamed ? freshKey() : own?.key ?? hash(root))
  const former = own?.key === key ? { folder: own.folder, clone: own.clone, untilMs: Date.now() } : undefined
  places.write(root, key, { ...marks, former })
  return key
}

/** Gives this folder the sessions, undo and memory of one that lay at `from`, and that one this folder's. */
export const adoptProject = (place: Place, from: string): boolean => {
  const home = homeOf(place)
  const places = placesIn(home)
  const theirs = places.read(from)?.key ?? hash(from)
  if (!places.read(from) && !Fs.existsSync(Path.join(home, "sessions", theirs))) return false
  const ours = projectKey(place)
  return places.write(rootOf(place), theirs) && places.write(from, ours)
}

const freshKey = () => randomBytes(16).toString("hex")

const hasLeft = (known: Known) => {
  const now = marksOf(known.root)
  if (now.folder !== undefined) return now.folder !== known.folder
  return now.clone === undefined || now.clone !== known.clone
}

const folderMark = (path: string) => {
  const stats = orUndefined(() => Fs.lstatSync(path, { bigint: true, throwIfNoEntry: false }))
  // Without a time of birth, a new folder that reuses the inode could not be told apart.
  return stats?.isDirectory() && stats.birthtimeNs > 0n ? `${stats.ino}-${stats.birthtimeNs}` : undefined
}

const marksOf = (root: string): Marks => {
  const line = firstLine(Path.join(root, ".git/logs/HEAD"))
  return { folder: folderMark(root), clone: line && hash(line) }
}

const firstLine = (file: string) =>
  orUndefined(() => {
    if (!Fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
    const bytes = Buffer.alloc(1024)
    const fd = Fs.openSync(file, "r")
    try {
      return bytes.toString("latin1", 0, Fs.readSync(fd, bytes)).split("\n")[0] || undefined
    } finally {
      Fs.closeSync(fd)
    }
  })

const siblingWith = (root: string, mark: string | undefined) => {
  const names = mark === undefined ? [] : orUndefined(() => Fs.readdirSync(Path.dirname(root))) ?? []
  return names.map((name) => Path.join(Path.dirname(root), name)).find((path) => folderMark(path) === mark)
}

/** A state folder that cannot be written must not stop a start, so nothing here fails. */
const placesIn = (home: string) => {
  const folder = Path.join(home, "places")
  const fileOf = (root: string) => Path.join(folder, `${hash(root)}.json`)
  const parse = (file: string) => {
    const known = Fs.existsSync(file)
      ? orUndefined(() => JSON.parse(Fs.readFileSync(file, "utf8")) as Known)
      : undefined
    return typeof known?.root === "string" && /^[0-9a-f]{32}$/.test(known.key) ? known : undefined
  }
  const read = (root: string) => parse(fileOf(root))
  return {
    read,
    all: () =>
      (orUndefined(() => Fs.readdirSync(folder)) ?? []).flatMap((name) => parse(Path.join(folder, name)) ?? []),
    write: (
      root: string,
      key: string,
      { clone, folder: mark, former }: Marks & Pick<Known, "former"> = marksOf(root)
    ): boolean =>
      (read(root)?.version ?? VERSION) <= VERSION && orUndefined(() => {
        const draft = `${fileOf(root)}.${process.pid}.new`
        Fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
        Fs.writeFileSync(draft, `${JSON.stringify({ version: VERSION, root, key, folder: mark, clone, former })}\n`, {
          mode: 0o600
        })
        Fs.renameSync(draft, fileOf(root))
        return true
      }) === true
  }
}
