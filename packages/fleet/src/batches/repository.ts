/** A repository as a person types it: a git URL or a path, and perhaps a ref. Its credential is set apart at once. */
import { clip, orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { sourceProblem } from "../copy/Source.ts"
import { storable } from "../sessions/rows.ts"

export interface Repository {
  /** As it was written, less its credential and its ref. */
  readonly typed: string
  /** A URL or an absolute path. It is empty if there is a problem. */
  readonly repository: string
  readonly credential: string | null
  readonly ref: string | null
  /** Why it cannot be used, in a sentence. */
  readonly problem: string | null
}

const MAX_LENGTH = 4000
const URL_START = /^[a-z][a-z\d+.-]*:\/\//i
/** As in `git@example.com:team/app.git`. One letter would be a drive. */
const SHORT_SSH_START = /^([\w.-]+@)?([\w.-]{2,}|\[[\da-f:]+\]):[^@]*$/i
/** Of an address whose scheme is missing or mistyped. */
const STRAY_CREDENTIAL = /[^/]@/

/**
 * The forms are `PLACE`, `PLACE REF` and `PLACE#REF`, with `PLACE` in quotes or not. A relative path is looked for in
 * each of `folders`. Without those the disk is not looked at, and a path must be absolute.
 */
export const readRepository = (text: string, folders: ReadonlyArray<string> = []): Repository => {
  const line = text.trim()
  if (line.length > MAX_LENGTH) return bad("…", `The line is longer than ${MAX_LENGTH} characters.`)
  const [, , quoted, rest = ""] = /^(["'])(.*)\1(?:(?:\s+|#)(.*))?$/s.exec(line) ?? []
  const place = quoted ?? line
  const isUrl = URL_START.test(place) || (SHORT_SSH_START.test(place) && !findFolder(place, folders))
  const found = isUrl ? readUrl(place, quoted === undefined) : readPath(place, quoted === undefined, folders)
  if (found.problem !== null) return found
  const ref = rest || found.ref
  // What follows the place may be anything, such as a token in a column of its own, so a bad one is not repeated.
  if (ref !== null && sourceProblem({ repository: "/", branch: "any", ref }) !== undefined) {
    return bad(found.typed, "What follows the repository cannot be a branch, a tag or a commit.")
  }
  const problem = sourceProblem({ repository: found.repository, branch: "any" })
  return problem === undefined ? { ...found, typed: storable(found.typed), ref } : bad(found.typed, problem)
}

/** Whether it is on the worker's own disk, which only one who is trusted with the workers may name. */
export const isOnDisk = ({ repository }: Pick<Repository, "repository">): boolean => /^(\/|file:)/.test(repository)

/** The same for two ways to write one repository. */
export const identityOf = ({ repository, typed }: Pick<Repository, "repository" | "typed">): string =>
  isOnDisk({ repository }) ? repository : (repository || typed).replace(/(\.git)?\/*$/, "")

const bad = (typed: string, problem: string): Repository => ({
  typed: storable(clip(typed.replace(/\?.*/s, ""), 300)),
  repository: "",
  credential: null,
  ref: null,
  problem: storable(problem)
})

const readUrl = (place: string, mayHaveRef: boolean): Repository => {
  const scheme = URL_START.exec(place)?.[0] ?? ""
  const after = place.slice(scheme.length)
  const user = after.slice(0, endOfUser(after))
  const address = after.slice(user.length)
  const [, rest = address, ref = null] = (mayHaveRef ? /^(.*?)(?:\s+|#)(.+)$/s.exec(address) : null) ?? []
  const isHttp = /^https?:/i.test(scheme)
  const isLogin = /^(ssh:\/\/)?$/i.test(scheme) && /^(?!gh[a-z]_|github_pat_|glpat-)[\w.-]+@$/.test(user)
  const shown = isLogin ? user + rest : rest
  if (user !== "" && !isHttp && !isLogin) {
    return bad(scheme + shown, "A password or a token can be given only in an http or https URL.")
  }
  const credential = isHttp && user.length > 1 ? user.slice(0, -1) : null
  if (credential !== null && /\p{Cc}|%0[0ad]/iu.test(credential)) {
    return bad(scheme + shown, "Its credential holds a control character.")
  }
  return { typed: scheme + shown, repository: scheme.toLowerCase() + shown, credential, ref, problem: null }
}

/** The position after the `@`, or 0. People paste passwords as they are, so one may hold `/`, `#` or `@`. */
const endOfUser = (afterScheme: string) => {
  const [authority = ""] = afterScheme.split("/", 1)
  const host = authority.slice(authority.lastIndexOf("@") + 1)
  const isHost = /^([^:]*|\[.*\])(:\d+)?$/.test(host)
  return (isHost || authority.includes("@") ? authority : afterScheme).lastIndexOf("@") + 1
}

/** A path may hold spaces and `#`, so its end is a ref only if the whole is no folder. */
const readPath = (place: string, mayHaveRef: boolean, folders: ReadonlyArray<string>): Repository => {
  const [, start, end] = mayHaveRef ? /^(.*\S)(?:\s+|#)([^\s#]+)$/s.exec(place) ?? [] : []
  const whole = findFolder(place, folders)
  const part = whole === undefined && start !== undefined ? findFolder(start, folders) : undefined
  const plain = { credential: null, problem: null }
  if (whole !== undefined) return { ...plain, typed: place, repository: whole, ref: null }
  if (part !== undefined) return { ...plain, typed: start ?? "", repository: part, ref: end ?? null }

  if (STRAY_CREDENTIAL.test(place) || place.includes("://")) {
    const shown = place.replace(/^.*@/s, "")
    return bad(shown, "It is neither a git URL nor a folder. A URL begins with https:// or ssh://.")
  }
  const [folder] = folders
  return { ...plain, typed: place, repository: folder === undefined ? place : absolute(place, folder), ref: null }
}

const absolute = (path: string, folder: string) => Path.resolve(folder, path.replace(/^~(?=\/|$)/, Os.homedir))

const findFolder = (path: string, folders: ReadonlyArray<string>) =>
  folders.map((folder) => orUndefined(() => Fs.realpathSync(absolute(path, folder)))).find(Boolean)
