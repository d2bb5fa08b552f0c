/** The content of every file that differs from a commit, code or not, for whoever draws the diff. */
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import { count } from "../model/count.ts"
import { GraphError } from "../model/GraphError.ts"
import { compare } from "../model/paths.ts"
import type { Range } from "../model/report.ts"
import { type Environment, type Git, openGit } from "./Git.ts"
import { resolveRange } from "./range.ts"
import { countOutside, sinceCommit } from "./readDiff.ts"
import { readTree } from "./tree.ts"

export interface Version {
  /** A submodule counts as a link. */
  readonly kind: "file" | "link"
  /** It changes with the content. */
  readonly id: string
  /** Absent for a link, and past the limits. */
  readonly bytes?: Uint8Array
}

export interface Versions {
  /** By path. A side is undefined where there is no such file. Secret files are among them. */
  readonly files: ReadonlyArray<
    { readonly path: string; readonly before: Version | undefined; readonly after: Version | undefined }
  >
  /** What `git status` may show and the list does not, as sentences. */
  readonly omissions: ReadonlyArray<string>
}

const MAX_FILE_BYTES = 16 * 1024 * 1024
const MAX_BYTES = 64 * 1024 * 1024
const MAX_READ_FILES = 5000

/** `ref` is a commit, or `BRANCH...` for where HEAD left a branch. The other side is always the working tree. */
export const readVersionsSince = async (root: string, ref: string, env: Environment): Promise<Versions> => {
  const git = await openGit(root, env)
  try {
    const range = await resolveRange(git, ref.trim().replace(/(?<=\.\.)HEAD$/, ""))
    if (range.end !== undefined) {
      const message =
        "That is a range of commits. Give one commit, branch or tag to compare the files as they are now with."
      throw new GraphError("invalid", message)
    }
    const states = [...await sinceCommit(git, root, range.base)].sort(([a], [b]) => compare(a, b))
    const tree = await readTree(git, states.length > 0 ? range.base : undefined, { withSizes: true })
    const files: Array<Versions["files"][number]> = []
    let room = MAX_BYTES
    const read = async (size: number, id: string, load: () => Promise<Uint8Array | undefined>): Promise<Version> => {
      const bytes = size <= Math.min(room, MAX_FILE_BYTES) && files.length < MAX_READ_FILES ? await load() : undefined
      room -= bytes?.length ?? 0
      return bytes ? { kind: "file", id: createHash("sha1").update(bytes).digest("hex"), bytes } : { kind: "file", id }
    }
    const readBefore = (path: string) => {
      const entry = tree.get(path)
      if (!entry?.isFile) return entry && { kind: "link" as const, id: entry.id }
      return read(entry.size, entry.id, () => git.readBlob(entry.id))
    }
    const readAfter = async (path: string, isFile: boolean) => {
      const { mtimeMs = 0, size = 0 } = await Fs.promises.lstat(`${root}/${path}`).catch(() => undefined) ?? {}
      const id = `${size} ${mtimeMs}`
      if (!isFile) return { kind: "link" as const, id }
      return read(size, id, () => Fs.promises.readFile(`${root}/${path}`).catch(() => undefined))
    }
    for (const [path, state] of states) {
      const before = await readBefore(path)
      const after = state === "absent" ? undefined : await readAfter(path, state === "file")
      if (before || after) files.push({ path: path.replace(/\/$/, ""), before, after })
    }
    return { files, omissions: await omissionsOf(git, root, range, files.length) }
  } finally {
    git.close()
  }
}

const omissionsOf = async (git: Git, root: string, range: Range, listed: number) => {
  const { base, folder, text } = range
  const outside = folder === "" ? 0 : await countOutside(git, range)
  const isOnlyStaged = listed === 0 && text === "HEAD" && base !== undefined &&
    await git.ask("diff-index", "--cached", "--quiet", base, "--", ".") === undefined
  return [
    ...outside > 0 ? [`Not listed: ${count(outside, "changed file")} of the repository outside this folder.`] : [],
    ...isOnlyStaged ? ["Changes are staged that the files themselves no longer have."] : [],
    ...Fs.existsSync(`${root}/.gitmodules`) ? ["Edits inside submodules are not compared."] : []
  ]
}
