/**
 * Makes the tree that `git add -A` would in the working copy, without running git there. The index, the new objects
 * and the changed files are copied out as data, and git works on those copies.
 */
import { native, toBytes, toText } from "@mortise/adapters-snapshots/tree"
import { Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { setImmediate } from "node:timers/promises"
import type { Area } from "./Area.ts"
import { copyOut, isPlain, linkWithin, statWithin, textWithin, writeOut } from "./disk.ts"
import { type Git, type GitOptions, withNuls } from "./Git.ts"
import { LFS_OBJECT, replaceByPointers } from "./lfs.ts"
import { isEmptyBase, OBJECT_ID } from "./Source.ts"

const GIT_DATA = /^\.git\/(objects\/([0-9a-f]{2}\/[0-9a-f]+|pack\/[\w-]+\.(pack|idx))|sharedindex\.[0-9a-f]+)$/
const SUBMODULE = "160000"

export interface Counts {
  readonly files: number
  /** In lines. */
  readonly added: number
  readonly removed: number
}

export interface Staged {
  readonly tree: string
  /** The commit that the working copy stands at. An empty repository has none until the agent commits. */
  readonly head: string | undefined
  /** That commit's tree, unless it is the base. */
  readonly committed: string | undefined
  /** What to compare the tree with. */
  readonly from: string
  readonly counts: Counts
}

export const stage = async (git: Git, area: Area, base: string): Promise<Staged> => {
  const from = isEmptyBase(base) ? git.writeObject("tree", "", base) : base
  const head = headOf(area.top, ".git") ?? (isEmptyBase(base) ? undefined : base)
  const tree = { top: `${git.folder}/stage`, index: `${git.folder}/index` }
  const clear = () => Fs.rmSync(tree.top, { recursive: true, force: true })
  clear()
  Fs.mkdirSync(tree.top)
  try {
    await copyRepository(git, area)
    const hasCommits = head !== undefined && head !== base
    const committed = hasCommits ? await git.resolve(`${head}^{tree}`) : undefined
    if (hasCommits && !committed) throw new Error(`its .git is damaged, and lacks the commit ${head}`)
    const differences = () =>
      git.list(["diff-index", "--cached", "--name-only", "--no-renames", "--ignore-submodules", "-z", from], { tree })
    const startOver = async () => {
      Fs.rmSync(tree.index, { force: true })
      await git.run(["read-tree", head ?? from], { tree })
      return differences()
    }
    const hasIndex = copyOut(area.top, ".git/index", toBytes(tree.index))
    const indexed = hasIndex ? await differences().catch(startOver) : await startOver()
    const paths = [...new Set([...area.changed, ...indexed])].filter((path) => isPlain(path) && !Paths.isGit(path))
    await addFiles(git, area.top, paths, tree)
    const written = (await git.run(["write-tree"], { tree })).trim()
    const counts = countsOf(await git.run(["diff-tree", "-r", "-M", "--numstat", from, written]))
    return { tree: written, head, committed, from, counts }
  } finally {
    clear()
  }
}

const countsOf = (numstat: string): Counts => {
  const rows = numstat.split("\n").slice(0, -1).map((line) => line.split("\t"))
  const sum = (column: number) => rows.reduce((total, row) => total + (Number(row[column]) || 0), 0)
  return { files: rows.length, added: sum(0), removed: sum(1) }
}

const copyRepository = async (git: Git, { changed, top }: Area) => {
  const folder = toBytes(git.folder)
  for (const path of changed) {
    const target = folder + path.slice(".git".length)
    if (!(GIT_DATA.test(path) || LFS_OBJECT.test(path)) || Fs.existsSync(native(target))) continue
    copyOut(top, path, target)
    await setImmediate()
  }
  writeOut(`${folder}/info/exclude`, textWithin(top, ".git/info/exclude"))
  // An interrupted run may have left it.
  Fs.rmSync(`${git.folder}/index.lock`, { force: true })
}

const addFiles = async (git: Git, top: string, paths: Array<string>, tree: NonNullable<GitOptions["tree"]>) => {
  const copies = toBytes(`${tree.top}/`)
  const present = new Map(paths.flatMap((path) => {
    const stats = statWithin(top, path)
    return stats?.isFile() || stats?.isSymbolicLink() ? [[path, stats] as const] : []
  }))
  // Empty files are enough for git to say which of them it ignores.
  for (const path of present.keys()) writeOut(copies + path, "")
  const folders = new Set(["", ...[...present.keys()].flatMap(Paths.ancestors).map((folder) => `${folder}/`)])
  let usesLfs = false
  for (const folder of folders) {
    copyOut(top, `${folder}.gitignore`, `${copies}${folder}.gitignore`)
    if (!copyOut(top, `${folder}.gitattributes`, `${copies}${folder}.gitattributes`)) continue
    usesLfs ||= textWithin(copies, `${folder}.gitattributes`).includes("filter=lfs")
  }

  const changed = new Set(paths)
  const added = new Set<string>()
  const set: Array<string> = []
  for (const line of await git.list(["ls-files", "-t", "--stage", "--others", "--exclude-standard", "-z"], { tree })) {
    const [, tag, mode, id = "", path = ""] = /^(.) (?:(\d+) (\w+) \d\t)?(.*)$/s.exec(line) ?? []
    // A sparse checkout leaves it out.
    if (tag === "S" && !present.has(path)) continue
    if (present.has(path)) added.add(path)
    else if (mode === SUBMODULE && statWithin(top, path)?.isDirectory()) {
      set.push(`${SUBMODULE} ${headOf(top, gitFolderOf(top, path)) ?? id}\t${path}`)
    } else if (mode && changed.has(path)) set.push(`0 ${id}\t${path}`)
  }
  if (set.length > 0) await git.run(["update-index", "-z", "--index-info"], { tree, input: withNuls(set) })

  for (const path of added) {
    const stats = present.get(path)
    const target = stats?.isSymbolicLink() ? linkWithin(top, path) : undefined
    if (target !== undefined) {
      Fs.rmSync(native(copies + path))
      Fs.symlinkSync(native(target), native(copies + path))
    } else if (stats && copyOut(top, path, copies + path)) {
      Fs.chmodSync(native(copies + path), stats.mode & 0o100 ? 0o755 : 0o644)
    } else throw new Error(`${toText(path)} cannot be read`)
    await setImmediate()
  }
  if (added.size === 0) return
  if (usesLfs) await replaceByPointers(git, tree, added)
  await git.run(["update-index", "--add", "--replace", "-z", "--stdin"], { tree, input: withNuls(added) })
}

/** That of a submodule, from the top. */
const gitFolderOf = (top: string, path: string) => {
  const pointer = /^gitdir: (.+)/.exec(textWithin(top, `${path}/.git`))?.[1]
  return Path.join(path, pointer ?? ".git")
}

const headOf = (top: string, folder: string): string | undefined => {
  const read = (name: string) => isPlain(`${folder}/${name}`) ? textWithin(top, `${folder}/${name}`) : ""
  let value = read("HEAD").trim()
  for (let depth = 0; depth < 5 && value.startsWith("ref: "); depth++) {
    const name = value.slice("ref: ".length)
    const packed = () => read("packed-refs").split("\n").find((line) => line.endsWith(` ${name}`))?.split(" ")[0]
    value = read(name).trim() || (packed() ?? "")
  }
  return OBJECT_ID.test(value) ? value : undefined
}
