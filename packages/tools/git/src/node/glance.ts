/**
 * The state of a repository in one line, for a model that is about to begin. Git runs outside the sandbox, which would
 * take longer to set up than git to answer, with every setting overruled that could start a program.
 */
import { orUndefined, plural, type Programs, quoted, secrecy, Workspace } from "@mortise/core"
import { Effect, Option } from "effect"
import { execFile } from "node:child_process"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { parseChanges } from "../changes.ts"
import { records, short } from "../output.ts"
import { operationAmong } from "../repository.ts"
import { DRIVER_KEYS, overrule, READER_ENV, READER_OPTIONS } from "../settings.ts"

const MAX_WAIT_MS = 800
/** That of some 40,000 files, which git could hardly look at in time. */
const MAX_INDEX_BYTES = 4 * 1024 * 1024
const MAX_NAMED = 5
const STATUS = "status --porcelain=v2 -z --branch --no-renames --ignore-submodules=dirty --untracked-files=normal"

/** Gives a function that describes the repository at `top`. Once git has been slow, it names only the branch. */
export const makeGlance = (programs: Programs) => {
  // On a worker of a fleet, `.git` may have been made to lead to someone else's repository.
  let isSlow = Boolean(programs.env()["MORTISE_GIT_CONFINED"])

  return Effect.fnUntraced(function*(top: string) {
    const { root } = yield* Workspace
    const gitFolder = gitFolderOf(top)
    isSlow ||= (orUndefined(() => Fs.statSync(`${gitFolder}/index`).size) ?? 0) > MAX_INDEX_BYTES
    const answer = isSlow ? Option.none() : yield* Effect.timeoutOption(readStatus(programs, top), MAX_WAIT_MS)
    isSlow ||= Option.isNone(answer)
    const changes = Option.getOrUndefined(answer)
    const operation = operationAmong(orUndefined(() => Fs.readdirSync(gitFolder)) ?? [])
    const facts = [
      top !== root && `the repository's root is ${quoted(Path.relative(root, top))}`,
      changes ? describeHead(changes.headers) : readHead(gitFolder),
      operation && `a ${operation} is in progress`,
      changes ? yield* describeChanges(changes, top) : "changes not checked"
    ]
    return `Git, at this point: ${facts.filter(Boolean).join("; ")}.`
  })
}

type Changes = ReturnType<typeof parseChanges>

/** Undefined if git is missing or fails. */
const readStatus = Effect.fnUntraced(function*(programs: Programs, top: string) {
  const git = programs.find("git")
  if (git === undefined) return undefined
  const env = { ...programs.env(), ...READER_ENV }
  const ask = (args: ReadonlyArray<string>, answer = 0) =>
    Effect.callback<string | undefined>((resume, signal) => {
      const options = { cwd: top, env, signal, killSignal: "SIGKILL" } as const
      const child = execFile(git, [...READER_OPTIONS, ...args], options, (error, output) => {
        resume(Effect.succeed(!error || error.code === answer ? output : undefined))
      })
      child.stdin?.end()
    })
  const drivers = yield* ask(["config", "-z", "--name-only", "--get-regexp", DRIVER_KEYS], 1)
  // A name that is not UTF-8 cannot be overruled, nor can more than fit on a command line.
  if (drivers === undefined || drivers.includes("\uFFFD") || drivers.length > 10_000) return undefined
  const text = yield* ask([...records(drivers).map(overrule), ...STATUS.split(" ")])
  return text === undefined ? undefined : parseChanges(text, "")
})

const describeHead = (headers: Changes["headers"]) => {
  const [branch = "", commit = ""] = [headers.get("branch.head"), headers.get("branch.oid")]
  if (branch === "(detached)") return `detached at ${short(commit)}`
  if (commit === "(initial)") return `on branch ${quoted(branch)}, with no commits yet`
  const [ahead = "0", behind = "0"] = headers.get("branch.ab")?.match(/\d+/g) ?? []
  const upstream = quoted(headers.get("branch.upstream") ?? "")
  const distance = ahead === "0" && behind === "0" ? "" : `, ${ahead} ahead of and ${behind} behind ${upstream}`
  return `on branch ${quoted(branch)}${distance}`
}

const describeChanges = Effect.fnUntraced(function*({ conflicts, tracked, untracked }: Changes, top: string) {
  const lists = Object.entries({
    conflicted: conflicts.map(({ path }) => path),
    modified: tracked.map(({ path }) => path),
    untracked
  }).filter(([, paths]) => paths.length > 0)
  if (lists.length === 0) return "the working tree is clean"
  const [{ root }, { isUnlisted }] = [yield* Workspace, yield* secrecy]
  return lists.map(([state, paths]) => {
    const names = paths.slice(0, MAX_NAMED).map((path) => Path.relative(root, Path.join(top, path)) || ".")
      .filter((path) => !isUnlisted(path)).map(quoted)
    const rest = names.length < paths.length ? ["…"] : []
    return `${plural(paths.length, `${state} path`)} (${[...names, ...rest].join(", ")})`
  }).join("; ")
})

/** In a worktree or a submodule, `.git` is a file that names it. */
const gitFolderOf = (top: string) => {
  const named = /^gitdir: (.+)/.exec(smallText(`${top}/.git`))?.[1]
  return Path.resolve(top, named ?? ".git")
}

/** A repository that keeps its refs in tables has ".invalid" here. */
const readHead = (gitFolder: string) => {
  const head = smallText(`${gitFolder}/HEAD`)
  if (/^[\da-f]{40,}$/m.test(head)) return `detached at ${short(head)}`
  const branch = /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1]
  return branch && `on branch ${quoted(branch)}`
}

const smallText = (path: string) =>
  orUndefined(() => {
    const stat = Fs.statSync(path)
    return stat.isFile() && stat.size <= 8192 ? Fs.readFileSync(path, "utf8") : ""
  }) ?? ""
