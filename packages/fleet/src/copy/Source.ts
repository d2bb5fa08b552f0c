/** Where a working copy comes from, and what may be wrong with that. */
import { Data } from "effect"

export interface Source {
  /** A git URL or an absolute path, with no credential in it. */
  readonly repository: string
  /** A branch, a tag or a commit. The default branch unless given. */
  readonly ref?: string | undefined
  /** The commit that the session began at, once that is known. It is all zeros for an empty repository. */
  readonly base?: string | undefined
  /** The session's own. */
  readonly branch: string
}

export class RepositoryError extends Data.TaggedError("RepositoryError")<{
  readonly message: string
  /** Trying again may help, as after a fault of the network. */
  readonly isPassing: boolean
}> {}

export const refusal = (message: string): RepositoryError => new RepositoryError({ message, isPassing: false })

export const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/

export const isEmptyBase = (base: string): boolean => /^0+$/.test(base)

const SCHEMES = ["https:", "http:", "ssh:", "git:", "file:"]
/** As in `git@example.com:team/app.git`. */
const SHORT_SSH = /^(\w[\w.-]*@)?(\w[\w.-]*|\[[\da-f:]+\]):(?![:-]|\/\/)[^@]+$/i
export const LIKE_A_TOKEN = /^(gh[a-z]_|github_pat_|glpat-)|^.{32}/

/** One sentence, or undefined if git can be asked. It never repeats a credential. */
export const sourceProblem = ({ base, branch, ref, repository }: Source): string | undefined => {
  if (!isRefName(branch) || branch === "HEAD") return `${JSON.stringify(branch)} cannot be the name of a branch.`
  if (ref !== undefined && !isRefName(ref)) return `${JSON.stringify(ref)} cannot be a branch, a tag or a commit.`
  if (base !== undefined && !OBJECT_ID.test(base)) return `${JSON.stringify(base)} is not the full id of a commit.`
  return repositoryProblem(repository)
}

const repositoryProblem = (repository: string) => {
  const shown = JSON.stringify(repository.replace(/^(\w+:\/\/)?.*@/s, "$1").replace(/[?#].*/s, "").slice(0, 200))
  const malformed = `${shown} is neither a git URL (https, ssh, git or file) nor an absolute path.`
  if (/\p{Cc}/u.test(repository)) return malformed
  if (repository.startsWith("/") || SHORT_SSH.test(repository)) return undefined
  if (!/^[a-z]+:\/\//.test(repository) || !URL.canParse(repository)) return malformed
  const { hostname, password, protocol, search, username } = new URL(repository)
  if (!SCHEMES.includes(protocol) || [hostname, username].some((part) => /^(-|%2d)/i.test(part))) return malformed
  if (hostname === "" && protocol !== "file:") return malformed
  if (password !== "" || search !== "" || (protocol !== "ssh:" && LIKE_A_TOKEN.test(username))) {
    return `The URL of ${shown} seems to hold a credential, which commands could read, so give it without.`
  }
  return undefined
}

/** The rules of git-check-ref-format(1), and nothing that could pass for an option. */
const isRefName = (name: string) =>
  !/[\p{Cc} ~^:?*[\\]|\.\.|@\{|^@$|^[-+]|\.$/u.test(name) &&
  name.split("/").every((part) => part !== "" && !part.startsWith(".") && !part.endsWith(".lock"))
