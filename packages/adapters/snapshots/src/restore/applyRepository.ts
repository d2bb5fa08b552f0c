/** Makes a planned change to a repository. Each piece is made only if it is still as planned, so it can be done twice. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import { native, toText, writeWhole } from "../files.ts"
import { type GitState, isSetting, parseIndex, readGitState, STASH } from "../git/GitState.ts"
import type { Repository } from "../git/Repository.ts"
import { type NamedSwap, type RepositoryChange, stashId, stashMessage } from "../git/RepositoryChange.ts"
import { asLines, git, gitLines } from "../git/run.ts"
import { swapStash } from "./playSteps.ts"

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
  await stage(repository, index)
  // A branch "a" and a branch "a/b" cannot both exist.
  await updateRefs(repository, refs.filter(({ after }) => after === undefined))
  await updateRefs(repository, refs.filter(({ after }) => after !== undefined))
  if (head) {
    const words = change.head.after.startsWith("refs/") ? ["symbolic-ref"] : ["update-ref", "--no-deref"]
    await git(repository, [...words, ...REFLOG, "HEAD", change.head.after])
  }
  if (change.stash) await rewriteStash(repository, now.stash, swapStash(now.stash, change.stash))
  for (const file of files) writeGitFile(repository, file)
}

const stage = async (repository: Repository, swaps: ReadonlyArray<NamedSwap>) => {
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
  const sparse = swaps.filter(({ after }) => after?.startsWith("S")).map(({ name }) => `${name}\0`).join("")
  if (sparse) await git(repository, ["update-index", "--skip-worktree", "-z", "--stdin"], { input: sparse, settings })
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
  const first = wanted.findIndex((entry, place) => entry !== entries[place])
  if (first === -1) return
  const stale = entries.length - first
  for (const entry of wanted.slice(first)) {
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
  for (let count = 0; count < stale; count++) await drop(first)
}

const writeGitFile = ({ own }: Repository, { after, name }: NamedSwap) => {
  const path = `${own}/${name}`
  if (after === undefined) {
    Fs.unlinkSync(native(path))
    // An empty "rebase-merge" still means that a rebase is under way.
    const folders = isSetting(name) ? [] : Paths.ancestors(name).reverse()
    for (const folder of folders) orUndefined(() => Fs.rmdirSync(native(`${own}/${folder}`)))
    return
  }
  Fs.mkdirSync(native(Paths.parent(path)), { recursive: true })
  writeWhole(toText(path), (fd) => {
    Fs.writeFileSync(fd, after.slice(after.indexOf(" ") + 1), "latin1")
    Fs.fchmodSync(fd, parseInt(after))
  })
}
