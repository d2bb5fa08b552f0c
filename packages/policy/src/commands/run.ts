/** Judges one command whose words are expanded, looking through whatever launches another. */
import { GIT_COMPANIONS } from "@mortise/core"
import { after, type Argument, HOLE, isKnown, literal, show } from "./Argument.ts"
import { joinPaths, type Locate, whyBlocked } from "./programs/blocked.ts"
import { ENVIRONMENT } from "./programs/filters.ts"
import { interpret, RUNS_DOWNLOAD } from "./programs/interpreters.ts"
import { judgeProgram, judgeUnknown } from "./programs/judge.ts"
import { launch } from "./programs/launchers.ts"
import { parseOptions } from "./programs/options.ts"
import { narrowPrefix } from "./programs/runners.ts"
import { blocked, reads, table, unknown, type Verdict } from "./programs/Verdict.ts"
import { assign, caveatFor, dependsOnFolder, enter, LOST, merge, type Route, type State } from "./State.ts"

export interface Finding {
  readonly verdict: Verdict
  readonly words: ReadonlyArray<string>
  readonly routes: ReadonlyArray<Route>
  readonly opened?: Context["opened"]
}

/** What surrounds a statement. Unlike `State`, it does not pass from one statement to the next. */
export interface Context {
  readonly depth: number
  /** What is piped or redirected to standard input. */
  readonly input: Argument | undefined
  /** Files that redirections open for reading. */
  readonly opened: ReadonlyArray<{ readonly file: Argument; readonly routes: ReadonlyArray<Route> }>
  /** The functions whose body this is, and whether it runs there in a pipeline or in the background. */
  readonly functions: ReadonlyArray<string>
  readonly forks: boolean
  /** Another program starts it. */
  readonly isLaunched?: boolean
}

export interface Shell {
  report(verdict: Verdict, words: ReadonlyArray<string>, state: State, context: Context): void
  script(text: string, state: State, context: Context): State
  /** Throws `TooComplex` once the budget is used up. */
  spend(cost: number, context: Context): void
}

const SYSTEM_FOLDER = /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\/(?=[^/]+$)/

export const locator = (state: State): Locate => (argument) =>
  state.routes.map((route) => joinPaths([...route, argument].map(({ text }) => text)))

export const run = (shell: Shell, command: ReadonlyArray<Argument>, state: State, outer: Context): State => {
  const [program, ...args] = command
  if (!program) return state
  const context = { ...outer, depth: outer.depth + 1 }
  shell.spend(command.length * 10, context)
  const name = program.text.replace(SYSTEM_FOLDER, "")
  const report = (verdict: Verdict, end = state) => {
    const caveat = caveatFor(end, name, verdict)
    const words = [program.source ?? name, ...args.filter(({ source }) => source !== "").map(show)]
    const isCompanion = GIT_COMPANIONS.includes(name) && (verdict.intent === "read" || verdict.intent === "safe")
    const isPlain = !caveat && !outer.isLaunched && (isCompanion || verdict.isPlain === true)
    const judged = caveat ? qualify(verdict, caveat) : narrowPrefix(name.replace(/^.*\//, ""), args, verdict)
    shell.report({ ...judged, isPlain }, words, state, context)
    return state
  }

  if (context.forks && args.length === 0 && context.functions.includes(name)) {
    return report(blocked("it is a fork bomb"))
  }
  if (!isKnown(program) || program.glob) {
    const isDownload = program.origin === "download" && program.text === HOLE
    return report(isDownload ? RUNS_DOWNLOAD : unknown("the program's name is not known in advance"))
  }
  const locate = locator(state)
  const base = name.slice(name.lastIndexOf("/") + 1)
  // A script of the project's may bear the name of a system tool. macOS finds `rm` under `RM` too.
  const refusal = name === base || name.startsWith("/") ? whyBlocked(base.toLowerCase(), args, locate) : undefined
  if (refusal) return report(blocked(refusal))
  if (name !== base) {
    const { own } = interpret(base, args, context.input) ?? {}
    if (own?.intent === "blocked") return report(own)
    const verdict = judgeUnknown(name, args)
    return report(own ? { ...verdict, prefixLength: own.prefixLength } : verdict)
  }
  const builtin = BUILTINS.get(name)
  if (builtin) {
    const [verdict, end] = builtin(name, args, state)
    report(verdict, end)
    return program.text === name ? end : merge(state, end)
  }
  const launched = launch(name, args, { input: context.input, locate }) ?? interpret(name, args, context.input)
  if (!launched) return report(judgeProgram(name, args))

  if (launched.own) report(launched.own)
  let inner = (launched.assignments ?? []).reduce(assignWord, { ...state, caveat: state.caveat ?? launched.caveat })
  if (launched.folder) inner = enter(inner, launched.folder)
  let end = inner
  for (const it of launched.commands ?? []) end = run(shell, it, inner, { ...context, functions: [], isLaunched: true })
  if (launched.script) {
    if (!isKnown(launched.script)) report(unknown(`${name} runs commands that are not known in advance`))
    else if (inner.caveat) report(unknown(inner.caveat))
    // Another shell sees only the variables that were exported, which is not tracked.
    const variables = name === "eval"
      ? inner.variables
      : new Map([...inner.variables.keys()].map((it) => [it, literal(HOLE)]))
    const input = launched.script === context.input ? undefined : context.input
    const within = { ...context, input, isLaunched: true }
    end = shell.script(launched.script.text.replaceAll(HOLE, "${_}"), { ...inner, variables }, within)
  }
  return /^(eval|command|builtin|time)$/.test(name) ? (name === "eval" ? end : merge(state, end)) : state
}

/** Under a caveat nothing is better than `unknown`, and no approval is remembered. */
const qualify = (verdict: Verdict, caveat: string): Verdict => ({
  ...verdict,
  ...(verdict.intent === "destructive" || verdict.intent === "blocked" ? {} : unknown(caveat)),
  prefixLength: undefined,
  purpose: undefined
})

const assignWord = (state: State, word: Argument): State => {
  const name = word.text.split("=")[0] ?? ""
  const isPlain = !word.splits && !word.glob && !dependsOnFolder(word)
  const assigned = assign(
    state,
    name.replaceAll(HOLE, "…"),
    name !== word.text && isPlain ? after(word, name.length + 1) : literal(HOLE)
  )
  return word.splits && !/^\w+=/.test(word.source ?? "")
    ? { ...assigned, caveat: "it sets a variable that is not known" }
    : assigned
}

type Builtin = (name: string, args: ReadonlyArray<Argument>, state: State) => readonly [Verdict, State]

/** Commands that change the shell itself. */
const BUILTINS = table<Builtin>({
  "cd pushd": (name, args, state) => {
    const [folder = literal(name === "cd" ? "~" : "-")] = parseOptions(args).operands
    const isBack = /^(-|\+\d+)$/.test(folder.text) || args.some(({ text }) => /^-[n\d]/.test(text))
    return isBack ? [reads(name), { ...state, routes: LOST }] : [reads(name, [folder]), enter(state, folder)]
  },
  popd: (name, _, state) => [reads(name), { ...state, routes: LOST }],
  "export declare typeset unset": (name, args, state) => {
    const { given, operands } = parseOptions(args)
    if (given.some((it) => !/^-[xpv]$/.test(it.name))) return [unknown(`${name} can make the shell run code`), state]
    const isArray = name !== "export" && operands.some(({ text }) => /=[(\0]/.test(text))
    if (isArray) return [unknown(`${name} can make the shell run code`), operands.reduce(assignWord, state)]
    const assigned = operands.reduce(assignWord, state)
    const end = name === "unset" || given.length > 0 ? merge(state, assigned) : assigned
    return [{
      ...reads(name),
      concern: operands.length === 0 || given.some((it) => it.name === "-p") ? ENVIRONMENT : undefined
    }, end]
  },
  read: (name, args, state) => {
    const options = parseOptions(args, "-a -d -n -N -p -t -u -i")
    // `IFS= read` is the usual way to read a line, and the assignment ends with the command.
    const from = state.caveat === "setting IFS can change what runs" ? { ...state, caveat: undefined } : state
    const targets = [...options.operands, ...options.values("-a")]
    return [reads(name), targets.reduce((it, { text }) => assign(it, text.replaceAll(HOLE, "…"), literal(HOLE)), from)]
  }
})
