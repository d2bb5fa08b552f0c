/**
 * Makes the commit for the session's branch, and pushes it. That is the working copy's own commit, and on top of it one
 * with the rest. The working copy stays as it is, so undo can still take back each turn, and the next publishing
 * replaces that last commit.
 */
import { toBytes } from "@mortise/adapters-snapshots/tree"
import type { InfrastructureError } from "@mortise/core"
import type { Effect } from "effect"
import { createHash } from "node:crypto"
import type { Area } from "./Area.ts"
import { textWithin, writeOut } from "./disk.ts"
import { type Git, GitFailed } from "./Git.ts"
import { pushLargeFiles } from "./lfs.ts"
import type { Remote } from "./Remote.ts"
import { OBJECT_ID, refusal, RepositoryError } from "./Source.ts"
import type { Counts, Staged } from "./stage.ts"
import { PUBLISHED } from "./StateFiles.ts"

export interface PublishOptions {
  readonly message: string
  readonly push: boolean
  /** The commit that an earlier publishing pushed. */
  readonly pushed?: string | undefined
  /** Whether this worker still has the session. True unless given. */
  readonly isHeld?: Effect.Effect<boolean, InfrastructureError>
}

export interface Published extends Counts {
  /** Undefined if nothing has changed. */
  readonly commit: string | undefined
}

export interface Publisher {
  readonly git: Git
  readonly remote: Remote
  readonly session: string
  readonly base: string
  readonly branch: string
  readonly staged: Staged
  readonly state: Area
  readonly identity: () => Promise<string>
  readonly isHeld: () => Promise<boolean>
}

export const publish = async (publisher: Publisher, options: PublishOptions): Promise<Published> => {
  const { base, remote, staged: { committed, counts, head, tree } } = publisher
  const hasCommits = head !== undefined && head !== base
  const hasRest = hasCommits ? committed !== tree : counts.files > 0
  const start = `tree ${tree}\n${head ? `parent ${head}\n` : ""}author `
  const made = hasRest ? await commitRest(publisher, start, options.message) : head
  const commit = hasRest || hasCommits ? made : undefined
  // A branch whose work was all undone goes back to the base.
  if (!options.push || (commit === undefined && options.pushed === undefined)) return { commit, ...counts }
  try {
    const pushed = await push(publisher, made, { start: hasRest ? start : undefined, pushed: options.pushed })
    return { commit: commit && pushed, ...counts }
  } catch (error) {
    throw remote.explain(error)
  }
}

/**
 * A header that git's log does not show. It is a hash of the session and the rest of the commit, so the session knows
 * its own commit even if the push was never recorded, and does not take one that somebody has amended for its own.
 */
const sealed = (session: string, commit: string) => {
  const plain = commit.replace(/\nmortise-seal \w+\n\n/, "\n\n")
  const seal = createHash("sha256").update(`${session}\0`).update(plain, "latin1").digest("hex")
  return plain.replace("\n\n", `\nmortise-seal ${seal}\n\n`)
}

/** `start` is how the commit's text begins. The same files on the same parent keep the commit that they have. */
const commitRest = async (publisher: Publisher, start: string, message: string) => {
  const { identity, session, state } = publisher
  const earlier = textWithin(state.top, PUBLISHED)
  if (earlier.startsWith(start)) return keep(publisher, earlier)
  const who = `${await identity()} ${Math.floor(Date.now() / 1000)} +0000`
  const body = toBytes(message.replaceAll("\0", "").trim() || "Apply the session's changes")
  return keep(publisher, sealed(session, `${start}${who}\ncommitter ${who}\n\n${body}\n`))
}

const keep = ({ base, git, state }: Publisher, commit: string) => {
  writeOut(state.top + PUBLISHED, commit)
  return git.writeObject("commit", commit, base)
}

/** Gives the commit that stands for the work. With none, the branch is deleted. */
const push = async (
  publisher: Publisher,
  commit: string | undefined,
  { pushed = "", start }: { readonly start: string | undefined; readonly pushed: string | undefined }
) => {
  const { base, branch, git, remote, session } = publisher
  await pushLargeFiles(git, remote)
  if (await pushOver(publisher, commit, OBJECT_ID.test(pushed) ? pushed : "")) return commit

  const theirs = await fetchBranch(publisher)
  if (theirs !== undefined) {
    const text = await git.run(["cat-file", "commit", theirs])
    const isOurs = sealed(session, text) === text
    if (isOurs && start !== undefined && text.startsWith(start)) return keep(publisher, text)
    if (!isOurs && !(commit && await isAncestor(git, theirs, commit))) {
      // Somebody has built on what was pushed, and there is nothing to add.
      if (commit && commit !== base && await isAncestor(git, commit, theirs)) return commit
      throw refusal(
        `The branch ${branch} of ${remote.repository} has a commit that this session did not make (${
          theirs.slice(0, 7)
        }), so nothing was pushed.`
      )
    }
  }
  // The session's own commit there may be that of a later worker, which this one must not take back.
  if (await publisher.isHeld() && await pushOver(publisher, commit, theirs ?? "")) return commit
  const message = `The branch ${branch} of ${remote.repository} moved during the push, so nothing was pushed.`
  throw new RepositoryError({ message, isPassing: true })
}

/** False if the branch is not at `expected`, which is "" for one that does not exist. */
const pushOver = async ({ branch, git, remote }: Publisher, commit: string | undefined, expected: string) => {
  const ref = `refs/heads/${branch}`
  const flags = ["--porcelain", "--progress", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"]
  try {
    const lease = `--force-with-lease=${ref}:${expected}`
    await remote.run(git, ["push", ...flags, lease, "--", remote.repository, `${commit ?? ""}:${ref}`])
    return true
  } catch (error) {
    const said = error instanceof GitFailed ? error.said : ""
    const reason = /^!\t.*\t\[(?:remote )?rejected\] \((.*)\)$/m.exec(said)?.[1]
    if (reason === undefined) throw error
    // The second is what a server says when another push came between its answer and this one.
    if (reason === "stale info" || /but expected|reference already exists/.test(said)) return false
    const remark = /^remote: (?!.*\d+% \()(?:error: )?(\S.*?)[.\s]*$/m.exec(said)?.[1]
    const why = new GitFailed(remark ? `${reason}: ${remark}` : reason).message
    throw refusal(`${remote.repository} refused the push to ${branch} (${why}).`)
  }
}

const fetchBranch = async ({ branch, git, remote }: Publisher) => {
  try {
    await remote.fetch(git, [`+refs/heads/${branch}:refs/theirs`], { withTags: false })
  } catch (error) {
    if (error instanceof GitFailed && error.said.includes("couldn't find remote ref")) return undefined
    throw error
  }
  return (await git.run(["rev-parse", "refs/theirs"])).trim()
}

const isAncestor = (git: Git, older: string, newer: string) =>
  git.run(["merge-base", "--is-ancestor", older, newer]).then(() => true, () => false)
