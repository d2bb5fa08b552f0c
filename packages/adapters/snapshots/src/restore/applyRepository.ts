/** Makes a planned change to a repository. Each piece is made only if it is still as planned, so it can be done twice. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import { native, statOf, toText, writeWhole } from "../files.ts"
import { gitFileOf, type GitState, isSetting, parseIndex, readGitState, STASH } from "../git/GitState.ts"
import type { Repository } from "../git/Repository.ts"
import { type NamedSwap, type RepositoryChange, stashId, stashMessage } from "../git/RepositoryChange.ts"
import { asLines, git, gitLines } from "../git/run.ts"

/** Its id by SHA-1, and by SHA-256. */
const EMPTY_BLOB =
  /^H \d+ (e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813) 0$/
const REFLOG = ["-m", "mortise: undo or redo"]

export const applyRepository = async (repository: Repository, change: RepositoryChange) => {
  const now = await readGitState(repository)
  const due = (values: ReadonlyMap<string, string>, swaps: ReadonlyArray<NamedSwap>) => {
    const open = swaps.filter(({ after, name }) => values.get(name) !== after)
    if (open.some(({ before, name }) => values.get(name) !== before)) {
      throw new Error("it changed while it was being restored")
    }
    return open
  }
  const index = due(parseIndex(now.index), change.index)
  const refs = due(now.refs, change.refs)
  const files = due(now.files, change.files)
  const [head] = due(new Map([["HEAD", now.head]]), [{ name: "HEAD", ...change.head }])

  // The index goes first, since another git is most likely to hold that lock.
  await stage(repository, index, change.commit.after)
  // A branch "a" and a branch "a/b" cannot both exist.
  await updateRefs(repository, refs.filter(({ after }) => after === undefined))
  await updateRefs(repository, refs.filter(({ after }) => after !== undefined))
  if (head) {
    const words = change.head.after.startsWith("refs/") ? ["symbolic-ref"] : ["update-ref", "--no-deref"]
    await git(repository, [...words, ...REFLOG, "HEAD", change.head.after])
  }
  if (change.stash) {
    const { after, before } = change.stash
    const newer = now.stash.filter((entry) => !before.includes(entry) && !after.includes(entry))
    await rewriteStash(repository, now.stash, [...after, ...newer])
  }
  for (const file of files) writeGitFile(repository, file)
}

const stage = async (repository: Repository, swaps: ReadonlyArray<NamedSwap>, commit = "HEAD") => {
  if (swaps.length === 0) return
  const entries = (lines: string | undefined) => lines?.split("\n").map((line) => line.split(" ")) ?? []
  // Mode 0 takes out every side of a path.
  const removals = swaps.flatMap(({ before, name }) =>
    entries(before).slice(0, 1).map(([, , id = ""]) => `0 ${"0".repeat(id.length)}\t${name}\0`)
  )
  const additions = swaps.flatMap(({ after, name }) =>
    entries(after).map(([, mode, id, side]) => `${mode} ${id} ${side}\t${name}\0`)
  )
  // As it writes the index, git reads fresh files again, through their filters.
  const filters = await gitLines(repository, ["config", "--name-only", "--get-regexp", "^filter\\."]).catch(() => [])
  const settings = filters.map((name) => [toText(name), ""] as const)
  await git(repository, ["update-index", "-z", "--index-info"], {
    input: [...removals, ...additions].join(""),
    settings
  })
  const mark = async (words: ReadonlyArray<string>, applies: (swap: NamedSwap) => boolean) => {
    const input = swaps.filter(applies).map(({ name }) => `${name}\0`).join("")
    if (input !== "") await git(repository, words, { input, settings })
  }
  await mark(["update-index", "--skip-worktree", "-z", "--stdin"], ({ after = "" }) => /^s/i.test(after))
  await mark(["update-index", "--assume-unchanged", "-z", "--stdin"], ({ after = "" }) => /^[a-z]/.test(after))
  // Git lists a file that is only meant to be added as an empty one. Staged as such, the next commit would hold it.
  const empty = swaps.filter(({ after = "", name }) =>
    EMPTY_BLOB.test(after) && (statOf(repository.top + name)?.size ?? 0) > 0
  )
  const committed = await Promise.all(
    empty.map(({ name }) => git(repository, ["cat-file", "-e", `${commit}:${name}`]).then(() => name, () => ""))
  )
  const isIntended = (swap: NamedSwap) => empty.includes(swap) && !committed.includes(swap.name)
  await mark(["update-index", "--force-remove", "-z", "--stdin"], isIntended)
  await mark(["add", "--intent-to-add", "--force", "--pathspec-file-nul", "--pathspec-from-file=-"], isIntended)
}

const updateRefs = async (repository: Repository, swaps: ReadonlyArray<NamedSwap>) => {
  const orders = swaps.map(({ after, before, name }) => {
    if (after === undefined) return `delete ${name} ${before}`
    return before === undefined ? `create ${name} ${after}` : `update ${name} ${after} ${before}`
  })
  if (orders.length > 0) {
    await git(repository, ["update-ref", "--no-deref", ...REFLOG, "--stdin"], { input: asLines(orders) })
  }
}

/** The stash is a reflog, which grows only at the top. So what belongs above a new entry is added again, and then dropped. */
const rewriteStash = async (repository: Repository, now: GitState["stash"], wanted: GitState["stash"]) => {
  const entries = [...now]
  const drop = async (place: number) => {
    const words = ["reflog", "delete", "--updateref", "--rewrite", `${STASH}@{${entries.length - 1 - place}}`]
    await git(repository, entries.length === 1 ? ["update-ref", "-d", STASH] : words)
    entries.splice(place, 1)
  }
  for (const entry of now) if (!wanted.includes(entry)) await drop(entries.indexOf(entry))
  const mismatch = wanted.findIndex((entry, place) => entry !== entries[place])
  const first = mismatch === -1 ? wanted.length : mismatch
  for (const entry of wanted.slice(first)) {
    // After a crash it may be on top already, and git adds no entry for a ref that does not move.
    if (entries.length > first && entry === entries.at(-1)) continue
    await git(repository, [
      "update-ref",
      "--create-reflog",
      "-m",
      stashMessage(entry) || "stash",
      STASH,
      stashId(entry)
    ])
    entries.push(entry)
  }
  while (entries.length > wanted.length) await drop(first)
}

const writeGitFile = (repository: Repository, { after, name }: NamedSwap) => {
  const path = gitFileOf(repository, name)
  if (after === undefined) {
    Fs.unlinkSync(native(path))
    // An empty "rebase-merge" still means that a rebase is under way.
    const folders = isSetting(name) ? [] : Paths.ancestors(name).reverse()
    for (const folder of folders) orUndefined(() => Fs.rmdirSync(native(gitFileOf(repository, folder))))
    return
  }
  Fs.mkdirSync(native(Paths.parent(path)), { recursive: true })
  writeWhole(toText(path), (fd) => {
    Fs.writeFileSync(fd, after.slice(after.indexOf(" ") + 1), "latin1")
    Fs.fchmodSync(fd, parseInt(after))
  })
}
