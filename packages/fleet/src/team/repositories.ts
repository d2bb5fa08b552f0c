/** Which repositories a member may name. Workers clone and push with their own credentials, so none unless allowed. */
import { type Problem, refuse } from "@mortise/remote"
import { Context, Effect } from "effect"
import { readRepository, type Repository } from "../batches/repository.ts"
import { Caller } from "../users/Caller.ts"

/** Prefixes that `prefixProblem` has passed. */
export const AllowedRepositories = Context.Reference<ReadonlyArray<string>>("@mortise/fleet/AllowedRepositories", {
  defaultValue: () => []
})

/**
 * Git, curl and the host each read an address in their own way, so only the plainest form counts: no escapes, no
 * backslashes, no query, and no part of the path that is empty, is only dots or ends in one.
 */
const WITH_SCHEME = /^(https?|ssh|git):\/\/([\w.-]+@)?([a-z\d][a-z\d.-]*|\[[\da-f:]+\])(:\d+)?(?:\/(.*))?$/i
const SHORT_SSH = /^(\w[\w.-]*@)([a-z\d][a-z\d.-]*):(.*)$/i
const PLAIN_PART = /^[\w.~][\w.~+-]*(?<!\.)$/

/** Its origin, then the parts of its path. */
const partsOf = (address: string) => {
  const [long, short] = [WITH_SCHEME.exec(address), SHORT_SSH.exec(address)]
  const [, scheme = "", user = "", host = "", port = "", path = ""] = long ??
    (short ? ["", "", short[1], short[2], "", short[3]] : [])
  if (host === "") return undefined
  const parts = path === "" ? [] : path.replace(/\/$/, "").replace(/\.git$/, "").split("/")
  if (!parts.every((part) => PLAIN_PART.test(part))) return undefined
  // Over HTTP the user only names a login. Over SSH it chooses whose files the path means.
  const login = /^http/i.test(scheme) ? "" : user
  return [`${scheme.toLowerCase()} ${login}${host.toLowerCase()}${port}`, ...parts]
}

export const prefixProblem = (prefix: string): string | undefined =>
  partsOf(prefix) && !/^https?:\/\/[^/]*@/i.test(prefix) ? undefined : (
    "A prefix of repositories has a form such as https://HOST/GROUP or git@HOST:GROUP, with no credential, " +
    'wildcard, escape or "..". A path or a file: URL is for admins only.'
  )

const isUnder = (prefixes: ReadonlyArray<string>, repository: string): boolean => {
  const parts = partsOf(repository)
  return parts !== undefined &&
    prefixes.some((prefix) => partsOf(prefix)?.every((part, index) => part === parts[index]) === true)
}

/** Reads one as the caller typed it, and sets its credential apart. */
export const needRepository = Effect.fnUntraced(function*(text: string): Effect.fn.Return<Repository, Problem> {
  const [{ role }, prefixes] = [yield* Caller, yield* AllowedRepositories]
  const read = readRepository(text)
  if (read.problem !== null) {
    const isNamed = read.problem.startsWith('"') || read.typed === ""
    return yield* refuse("invalid", isNamed ? read.problem : `${read.typed}: ${read.problem}`)
  }
  if (role === "admin" || isUnder(prefixes, read.repository)) return read
  const allowed = prefixes.length === 0
    ? "None is open to members yet. Ask an admin."
    : `Members may use those under ${prefixes.join(", ")}.`
  return yield* refuse("forbidden_repository", `The repository ${read.repository} is not allowed. ${allowed}`)
})
