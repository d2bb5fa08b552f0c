/** The files that differ over a range, in the form that the graph takes. A rename is a deletion and a new file. */
import * as Fs from "node:fs"
import type { Source } from "../index/sources/Source.ts"
import type { FileChange } from "../model/changes.ts"
import { count } from "../model/count.ts"
import { GraphError } from "../model/GraphError.ts"
import { compare } from "../model/paths.ts"
import type { ChangedFile, Range } from "../model/report.ts"
import { type Git, records } from "./Git.ts"
import { readTree, type Tree, treeSource } from "./tree.ts"

export interface Diff {
  readonly files: ReadonlyArray<ChangedFile>
  /** Those of them that are plain files on both sides. Only code has its earlier content. */
  readonly changes: ReadonlyArray<FileChange>
  /** What the list leaves out, as sentences. */
  readonly omissions: ReadonlyArray<string>
  /** The files at the range's end, unless that is the working tree. */
  readonly source: Source | undefined
}

interface Options {
  readonly root: string
  readonly isCode: (path: string) => boolean
  readonly exclude: ((path: string) => boolean) | undefined
}

/** What a path is at the range's end. `other` is a link, a submodule, or a file that is not checked out or cannot be named. */
type State = "file" | "absent" | "other"

const MAX_CODE_FILES = 5000

export const readDiff = async (git: Git, range: Range, { exclude, isCode, root }: Options): Promise<Diff> => {
  const before = await readTree(git, range.base)
  const after = range.end === undefined ? undefined : await readTree(git, range.end, { withSizes: true })
  const states = after ? betweenTrees(before, after) : await sinceCommit(git, root, range.base)
  const all = [...states].filter(([path, state]) => state !== "absent" || before.has(path))
    .sort(([a], [b]) => compare(a, b))
  const shown = all.filter(([path]) => !exclude?.(path))
  const plain = shown.filter(([path, state]) => state !== "other" && before.get(path)?.isFile !== false)
  const codeFiles = plain.filter(([path]) => isCode(path)).length
  if (codeFiles > MAX_CODE_FILES) {
    const message = `${count(codeFiles, "file")} of code differ, and the limit is ${MAX_CODE_FILES}. Give a nearer ref.`
    throw new GraphError("invalid", message)
  }

  const changes = await Promise.all(plain.map(async ([path]) => {
    const old = isCode(path) ? before.get(path) : undefined
    return { path, before: old && await git.readBlob(old.id) }
  }))
  const outside = range.folder === "" ? 0 : await countOutside(git, range)
  return {
    files: shown.map(([path, state]) => ({ path, change: changeOf(before.has(path), state) })),
    changes,
    omissions: [
      ...all.length > shown.length
        ? [`${count(all.length - shown.length, "changed file")} with a secret name or place.`]
        : [],
      ...outside > 0 ? [`${count(outside, "changed file")} outside ${range.folder}.`] : [],
      ...range.folder === "" ? [] : [`Callers outside ${range.folder}.`]
    ],
    source: after && treeSource(git, after)
  }
}

const changeOf = (existed: boolean, state: State): ChangedFile["change"] => {
  if (!existed) return "added"
  return state === "absent" ? "deleted" : "modified"
}

const betweenTrees = (before: Tree, after: Tree) => {
  const states = new Map<string, State>()
  for (const [path, { id, isFile }] of after) {
    const old = before.get(path)
    if (old?.id !== id || old.isFile !== isFile) states.set(path, isFile ? "file" : "other")
  }
  for (const path of before.keys()) if (!after.has(path)) states.set(path, "absent")
  return states
}

/** Counting lines makes git compare contents, so a file that was only touched is left out. */
const COMPARE = ["--numstat", "-z", "--no-renames", "--no-ext-diff", "--no-textconv"]

const pathsIn = (numstat: string) => records(numstat).map((record) => record.replace(/^\S+\t\S+\t/, ""))

const emptyTree = async (git: Git) => (await git.run("hash-object", "-t", "tree", "/dev/null")).trim()

/** Looking into a submodule's files would start a second git, under settings that nobody has overruled. */
const differingNow = async (git: Git, base: string | undefined, ...scope: Array<string>) =>
  pathsIn(await git.run("diff-index", ...COMPARE, "--ignore-submodules=dirty", base ?? await emptyTree(git), ...scope))

export const sinceCommit = async (git: Git, root: string, base: string | undefined): Promise<Map<string, State>> => {
  const tracked = await differingNow(git, base, "--relative", "--", ".")
  const untracked = records(await git.run("ls-files", "-z", "--others", "--exclude-standard"))
  const states = new Map([...tracked, ...untracked].map((path) => [path, stateOnDisk(root, path)]))
  // A sparse checkout lacks files that are not deleted.
  const index = [...states.values()].includes("absent") ? records(await git.run("ls-files", "-z", "-t")) : []
  for (const record of index) {
    if (record.startsWith("S ") && states.get(record.slice(2)) === "absent") states.set(record.slice(2), "other")
  }
  return states
}

/** A link is never followed, since it may lead anywhere. */
const stateOnDisk = (root: string, path: string): State => {
  const absolute = `${root}/${path}`
  try {
    return Fs.lstatSync(absolute).isFile() && Fs.realpathSync.native(absolute) === absolute ? "file" : "other"
  } catch {
    // A name that is not UTF-8 has lost its bytes by now, so its file is not found though it may be there.
    return path.includes("\uFFFD") ? "other" : "absent"
  }
}

export const countOutside = async (git: Git, { base, end, folder }: Range): Promise<number> => {
  const paths = end === undefined
    ? await differingNow(git, base)
    : pathsIn(await git.run("diff-tree", "-r", ...COMPARE, base ?? await emptyTree(git), end))
  return paths.filter((path) => !path.startsWith(folder)).length
}
