/** Checks the files that a part names against the workspace: secrets, places outside the root, and unknown names. */
import { clip, Paths, type Workspace } from "@mortise/core"
import { Effect } from "effect"
import { type Argument, hasWildcard, isKnown, show, unescape } from "./Argument.ts"
import type { CommandPart } from "./Classification.ts"
import { isStream, joinPaths } from "./programs/blocked.ts"
import { ENVIRONMENT } from "./programs/filters.ts"
import type { Finding } from "./run.ts"
import type { Route } from "./State.ts"

export interface Place {
  readonly workspace: Workspace["Service"]
  /** Where the command starts, as a resolved path. */
  readonly workdir: string
  /** By name alone unless given. */
  readonly isSecret?: (path: string) => boolean
}

export type Concern = Pick<CommandPart, "concern" | "secrets">

/** Calls to the workspace for one command. */
const MAX_LOOKUPS = 2000
const TOO_MANY = "it names too many files to check"

/** A check fails with its concern. */
type Check<A = void> = Effect.Effect<A, string>

export const concernFinder = (
  { isSecret = Paths.isSecret, workdir, workspace }: Place
): (finding: Finding) => Effect.Effect<Concern> => {
  let lookups = 0
  /** The secret files of the part at hand, each as it was written. An approval must know of them all. */
  let named = new Map<string, string>()
  const counted = <A>(lookup: Check<A>): Check<A> =>
    Effect.suspend(() => (++lookups > MAX_LOOKUPS ? Effect.fail(TOO_MANY) : lookup))
  const outside = (path: string) => `it names ${clip(path, 200)}, which is outside the workspace`
  const below = (folder: string, path: string) => (path.startsWith("/") ? path : Paths.join(folder, path))

  /** A path that cannot be resolved for another reason, such as a long pattern, cannot be opened either. */
  const resolve = (path: string, shown: string): Check<string> =>
    counted(Effect.catch(
      workspace.resolve(path, { forReading: true }),
      ({ reason }) => (reason === "OutsideRoot" ? Effect.fail(outside(shown)) : Effect.succeed(path))
    ))

  /** The paths that an argument stands for, before links are followed. */
  const matches = Effect.fnUntraced(function*(folder: string, { glob, text }: Argument) {
    if (text.startsWith("~")) return yield* Effect.fail(outside(text))
    if (!glob) return [below(folder, text)]
    const segments = glob.split("/")
    const first = segments.findIndex(hasWildcard)
    let paths = [below(folder, first === 0 ? "." : `${unescape(segments.slice(0, first).join("/"))}/.`)]
    for (const segment of segments.slice(first)) {
      const found: Array<string> = []
      for (const path of paths) {
        if (!hasWildcard(segment)) found.push(`${path}/${unescape(segment)}`)
        else {
          const entries = yield* counted(Effect.orElseSucceed(workspace.list(yield* resolve(path, text)), () => []))
          for (const { name } of entries) if (fits(name, segment)) found.push(`${path}/${name}`)
          // Before bash 5.2, `.*` also matches the parent folder.
          if (segment !== segments.at(-1) && fits("..", segment)) found.push(`${path}/..`)
        }
      }
      paths = found
    }
    if (first === 0 && segments.length === 1 && paths.some((path) => Paths.name(path).startsWith("-"))) {
      return yield* Effect.fail(`${clip(text, 200)} matches a file whose name would be taken for an option`)
    }
    return paths
  })

  /** The folders that a route may end in. A `cd` to a folder that is missing leaves the shell where it was. */
  const follow = Effect.fnUntraced(function*(route: Route) {
    let folders = [workdir]
    for (const step of route) {
      if (!isKnown(step)) return yield* Effect.fail("it runs in a folder that is not known in advance")
      const next = new Set<string>()
      for (const folder of folders) {
        const paths = yield* matches(folder, step)
        if (paths.length !== 1) next.add(folder)
        for (const path of paths) {
          const resolved = yield* resolve(path, step.text)
          const stat = yield* Effect.orElseSucceed(workspace.stat(resolved), () => undefined)
          next.add(resolved)
          if (stat?.type !== "directory") next.add(folder)
        }
      }
      folders = [...next]
    }
    // `cd link/..` leads to the folder that holds the link, not to its target's parent.
    const steps = route.map(({ text }) => text)
    if (!steps.some((step) => step.includes(".."))) return folders
    return [...folders, yield* resolve(joinPaths([workdir, ...steps]), steps.join("/"))]
  })

  const checkFile = Effect.fnUntraced(function*(file: Argument, route: Route, namesOnly: boolean) {
    if (isStream(file.text) || file.text === "-" || file.text === "") return
    if (!isKnown(file)) {
      if (namesOnly && file.origin === "listing" && /^(\.\/)?\0$/.test(file.text)) return
      return yield* Effect.fail(
        `it names ${clip(show(file), 200) || "a file from its input"}, which is not known in advance`
      )
    }
    // A program such as git may match a quoted pattern itself.
    const isSecretByName = Paths.isSecret(file.text.replace(/\*+$/, ""))
    if (isSecretByName) named.set(file.text, file.text)
    for (const folder of yield* follow(file.text.startsWith("/") ? [] : route)) {
      for (const path of yield* matches(folder, file)) {
        const shown = file.glob ? path.replace(/^(\.\/)+/, "").replaceAll("/./", "/") : file.text
        const resolved = yield* resolve(path, shown)
        const holdsKeys = !namesOnly && /(^|\/)\.(ssh|gnupg|aws)$/.test(resolved)
        if (!isSecretByName && !holdsKeys && !Paths.isSecret(path) && !isSecret(resolved)) continue
        named.delete(file.text)
        named.set(resolved, shown)
      }
    }
  })

  const check = Effect.fnUntraced(function*({ opened = [], routes, verdict }: Finding) {
    for (const { file, routes } of opened) for (const route of routes) yield* checkFile(file, route, false)
    for (const start of routes) {
      const route = [...start, ...verdict.folders ?? []]
      // Most programs use their folder without naming it.
      yield* follow(route)
      for (const file of verdict.files ?? []) yield* checkFile(file, route, verdict.namesOnly === true)
    }
  })

  return Effect.fnUntraced(function*(finding) {
    named = new Map()
    const { concern, variables = concern === ENVIRONMENT ? ["*"] : [] } = finding.verdict
    const problem = yield* Effect.match(check(finding), { onFailure: (found) => found, onSuccess: () => undefined })
    const files = clip([...new Set(named.values())].join(", "), 200)
    const concerns = [concern, files && `it names ${files}, which may hold secrets`, problem].filter(Boolean)
    if (concerns.length === 0) return {}
    const outer = (finding.verdict.files ?? []).filter(({ text }) => problem === outside(text)).map(({ text }) => text)
    const secrets = [...named.keys(), ...outer, ...concern ? variables.map((name) => `$${name}`) : []]
    return { concern: concerns.join(", and "), ...(secrets.length > 0 && { secrets }) }
  })
}

/** Whether a name fits one segment of a glob. It errs toward yes: from the first `[` to the last `]` is taken for a `*`. */
const fits = (name: string, segment: string) => {
  if (name.startsWith(".") && !/^\\?\./.test(segment)) return false
  const tokens = segment.replace(/^((?:[^\\[]|\\[^])*)\[[^]*\]/, "$1?*").match(/\\[^]|[^]/gu) ?? []
  const chars = Array.from(name)
  let [at, index, star, resume] = [0, 0, -1, 0]
  while (at < chars.length) {
    const token = tokens[index]
    if (token === "*") [star, resume] = [index++, at]
    else if (token === "?" || (token !== undefined && unescape(token) === chars[at])) [at, index] = [at + 1, index + 1]
    else if (star < 0) return false
    else [index, at] = [star + 1, ++resume]
  }
  return tokens.slice(index).every((token) => token === "*")
}
