/**
 * Spares the copy of files whose exact bytes a repository already holds. Git runs in an empty repository of ours that
 * is pointed at the user's objects, so it sees none of their settings, hooks, filters or remotes, and writes nothing.
 */
import { orUndefined, Paths } from "@mortise/core"
import { execFile, spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { makePrivateFolder, split, statOf, TICK_MS, toBytes, toText } from "../files.ts"
import { LIMITS } from "../limits.ts"
import { isPause, paced, type Work } from "../pace.ts"
import type { Copies } from "../store/Copies.ts"
import { BORROWED, type Entry, type FileUpdate, type Update } from "../tree/Entry.ts"
import { type Repository, textOf } from "./Repository.ts"
import { matches, type Rules, withPatterns } from "./Rules.ts"

/** How much is read from git at once. */
const BATCH_BYTES = 64 * 1024 * 1024

export interface Lender {
  readonly root: string
  readonly git: string
  readonly repository: Repository
  /** A private folder for the empty repository. */
  readonly scratch: string
}

const optionsFor = ({ repository, scratch }: Lender, objects = toText(`${repository.common}/objects`)) => {
  makePrivateFolder(`${scratch}/refs`)
  Fs.writeFileSync(`${scratch}/HEAD`, "ref: refs/heads/none\n", { mode: 0o600 })
  return {
    cwd: scratch,
    maxBuffer: Infinity,
    timeout: LIMITS.scanMs,
    env: {
      GIT_DIR: scratch,
      GIT_OBJECT_DIRECTORY: objects,
      GIT_CONFIG_NOSYSTEM: "1"
    }
  }
}

/** One for each id, as text, for as far as git got. */
const sizesOf = (lender: Lender, ids: ReadonlyArray<string>, signal: AbortSignal | undefined) =>
  new Promise<Array<string>>((resolve) => {
    const words = ["cat-file", "--batch-check=%(objectsize)", "--buffer"]
    execFile(
      lender.git,
      words,
      { ...optionsFor(lender), signal },
      (_, sizes) => resolve(sizes.split("\n").slice(0, -1))
    )
      .stdin?.on("error", () => {}).end(`${ids.join("\n")}\n`)
  })

/** Reads the earlier content of the borrowed files among `updates`, which is quickest in their order. */
export const blobReader = (lender: Lender, updates: ReadonlyArray<Update>, copies: Copies) => {
  const borrowed = updates.flatMap(({ before }) => before?.at === BORROWED ? [before] : [])
  let batch = new Map<string, Buffer | undefined>()
  return (id: string): Buffer | undefined => {
    if (batch.has(id)) return batch.get(id)
    const ids: Array<string> = []
    let bytes = 0
    for (const entry of borrowed.slice(borrowed.findIndex((each) => each.id === id))) {
      if (bytes > BATCH_BYTES) break
      ids.push(entry.id)
      bytes += entry.size
    }
    let blobs = readBlobs(lender, ids)
    if (ids.some((each) => !blobs.has(each))) blobs = readKeptBlobs(lender, copies, ids)
    batch = new Map(ids.map((each) => [each, blobs.get(each)]))
    return batch.get(id)
  }
}

/** For a command that has also destroyed the repository: its objects are laid out again from our own links to them. */
const readKeptBlobs = (lender: Lender, copies: Copies, ids: ReadonlyArray<string>) => {
  const objects = `${lender.scratch}/objects`
  try {
    for (const id of Fs.readdirSync(`${copies.folder}/apart`)) {
      const [, folder, name] = /^object-(\w+)-(.+)/.exec(id) ?? []
      if (folder === undefined) continue
      makePrivateFolder(`${objects}/${folder}`)
      Fs.linkSync(`${copies.folder}/apart/${id}`, `${objects}/${folder}/${name}`)
    }
    return readBlobs(lender, ids, objects)
  } finally {
    Fs.rmSync(objects, { recursive: true, force: true })
  }
}

/** Leaves out what git does not have. */
const readBlobs = (lender: Lender, ids: ReadonlyArray<string>, objects?: string): Map<string, Buffer> => {
  const { stdout } = spawnSync(lender.git, ["cat-file", "--batch", "--buffer"], {
    ...optionsFor(lender, objects),
    input: `${ids.join("\n")}\n`
  })
  const output = (stdout as Buffer | null) ?? Buffer.alloc(0)
  const blobs = new Map<string, Buffer>()
  for (let at = 0, end; (end = output.indexOf("\n", at)) >= 0;) {
    const [id = "", , size] = output.toString("latin1", at, end).split(" ")
    at = end + 1
    if (size === undefined) continue
    blobs.set(id, output.subarray(at, at + Number(size)))
    at += Number(size) + 1
  }
  return blobs
}

/** Marks the files that are byte for byte a blob of the repository, and gives them its id. */
export const borrow = async (lender: Lender, files: ReadonlyArray<FileUpdate>, signal?: AbortSignal) => {
  // Objects that it only borrows from another repository are not among those that we keep.
  if (statOf(`${lender.repository.common}/objects/info/alternates`)) return
  const { entries, ids } = await paced(cleanAmong(lender.repository, lender.root, files), signal)
  // Converting line endings changes the size, so an equal size shows that it did not happen.
  const sizes = ids.length > 0 ? await sizesOf(lender, ids, signal) : []
  signal?.throwIfAborted()
  entries.forEach((entry, line) => {
    if (sizes[line] !== String(entry.size)) return
    entry.id = ids[line] ?? ""
    entry.at = BORROWED
  })
}

function* cleanAmong(
  repository: Repository,
  root: string,
  files: ReadonlyArray<FileUpdate>
): Work<{ entries: Array<Entry>; ids: Array<string> }> {
  const { index, indexMs, top } = repository
  const isFiltered = filtersOf(repository)
  const below = root.slice(top.length)
  const found = { entries: new Array<Entry>(), ids: new Array<string>() }
  let round = 0
  for (const { after: file, path: inRoot } of files) {
    if (isPause(round++)) yield
    if (file.kind !== "file" || file.size > LIMITS.memoryBytes) continue
    const path = below + inRoot
    const isClean = file.ctimeMs < indexMs - TICK_MS && index.describes(path, file)
    const id = isClean && !isFiltered(path) ? index.idOf(path) : undefined
    if (id?.length !== 40) continue
    found.entries.push(file)
    found.ids.push(id)
  }
  return found
}

/** Whether any attributes file gives a path a conversion that may keep its size. It errs towards yes. */
const filtersOf = (repository: Repository): (path: string) => boolean => {
  const home = toBytes(Os.homedir())
  const settings = `${toBytes(process.env["XDG_CONFIG_HOME"] ?? "") || `${home}/.config`}/git`
  const linked = (path: string) => orUndefined(() => Fs.readFileSync(toText(path), "latin1")) ?? ""
  const configs = [repository.config, linked(`${home}/.gitconfig`), linked(`${settings}/config`)].join("\n")
  const named = Array.from(configs.matchAll(/^\s*attributesfile\s*=\s*"?([^"\r\n]+)/gim), ([, path = ""]) => path)
  const outer = [`${repository.common}/info/attributes`, `${settings}/attributes`, "/etc/gitattributes", ...named]
    .map((path) => linked(Path.resolve(repository.top, path.trim().replace(/^~/, home))))

  const rulesIn = (prefix: string, text: string): Rules => {
    const lines = text.split("\n").filter((line) => /\s(filter=|ident\b|working-tree-encoding=)/.test(line))
    const patterns = lines.map((line) => /^\s*("|\[attr\])/.test(line) ? "*" : line.trim().split(/\s/)[0])
    return withPatterns({ patterns: [] }, prefix, patterns.join("\n"))
  }
  const own = new Map<string, Rules>()
  const inherited = new Map<string, ReadonlyArray<Rules>>()
  const everywhere = rulesIn("", outer.join("\n"))
  const ownOf = (prefix: string) => {
    const rules = own.get(prefix) ?? rulesIn(prefix, textOf(`${repository.top}${prefix}.gitattributes`))
    own.set(prefix, rules)
    return rules
  }
  return (path) => {
    const [prefix] = split(path)
    const all = inherited.get(prefix) ??
      [everywhere, ownOf(""), ...Paths.ancestors(path).map((each) => ownOf(`${each}/`))]
    inherited.set(prefix, all)
    return all.some((rules) => matches(rules, path))
  }
}
