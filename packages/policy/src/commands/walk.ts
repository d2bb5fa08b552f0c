/** Follows a script in the order it would run, and judges every program and redirection in it. Pure. */
import type { Parser } from "web-tree-sitter"
import { after, type Argument, expand, HOLE, isKnown, literal, show } from "./Argument.ts"
import { isDisk, isStream, WRITES_DISK } from "./programs/blocked.ts"
import { isSecretVariable } from "./programs/filters.ts"
import { DOWNLOADERS } from "./programs/interpreters.ts"
import { blocked, destructive, reads, unknown, type Verdict } from "./programs/Verdict.ts"
import { type Context, type Finding, locator, run, type Shell } from "./run.ts"
import { assign, dependsOnFolder, LOST, merge, START, type State } from "./State.ts"
import { parse } from "./syntax/parse.ts"
import {
  type Command,
  type Piece,
  type Redirect,
  type Statement,
  TooComplex,
  type Word,
  written
} from "./syntax/Script.ts"
import { isPlainArithmetic, valueOf } from "./values.ts"

/** In characters: each statement, word and nested script costs its length and a little more. */
const BUDGET = 2_000_000
const STEP_COST = 40
const MAX_DEPTH = 120
const MAX_LOOP_VALUES = 32
const DOWNLOAD: Argument = { text: HOLE, origin: "download" }

export const walk = (command: string, parser: Parser | undefined): Array<Finding> => {
  const findings: Array<Finding> = []
  const doubts = new Set<string>()
  let downloads = 0
  let spent = 0

  const spend = (cost: number, context: Context) => {
    if ((spent += cost + STEP_COST) > BUDGET || context.depth > MAX_DEPTH) throw new TooComplex()
  }

  const shell: Shell = {
    report: (verdict, words, state, context) => {
      spend(words.length, context)
      if (DOWNLOADERS.has(words[0]?.replace(/^.*\//, "") ?? "")) downloads++
      findings.push({ verdict, words, routes: state.routes })
    },
    script: (text, state, context) => {
      spend(text.length, context)
      return visit(parse(text, parser, (reason) => doubts.add(reason)), state, context)
    },
    spend
  }

  const evaluate = (word: Word, state: State, context: Context, whole = false) => {
    const expanded = expand(word, (piece) => evaluatePiece(piece, state, context), whole)
    for (const { text } of expanded) spend(text.length, context)
    return expanded
  }
  const evaluateWhole = (word: Word, state: State, context: Context) =>
    evaluate(word, state, context, true)[0] ?? literal("")

  const evaluatePiece = (piece: Piece, state: State, context: Context): Argument => {
    const before = downloads
    if (piece.body) visit(piece.body, state, context)
    if (piece.kind === "arithmetic" && !isPlainArithmetic(piece.text, state)) {
      doubts.add("its arithmetic sets or evaluates a variable, which can run code")
    }
    if (piece.name && isSecretVariable(piece.name) && !state.variables.has(piece.name)) {
      const concern = `it uses $${piece.name}, which may hold a secret`
      const verdict = { ...reads("the shell"), concern, variables: [piece.name], prefixLength: undefined }
      shell.report(verdict, [piece.text], state, context)
    }
    const value = valueOf(piece, state)
    if (value.origin === "download") downloads++
    return downloads > before ? { ...value, origin: "download" } : value
  }

  /** Reports the redirections, and gives the context of the command that has them. */
  const redirect = (redirects: ReadonlyArray<Redirect>, state: State, context: Context): Context => {
    let { input } = context
    const files = []
    for (const { operator, target } of redirects) {
      if (operator === "<<<") {
        input = evaluateWhole(target, state, context)
        continue
      }
      for (const file of evaluate(target, state, context)) {
        if (operator.endsWith("&") && /^(\d+-?|-)$/.test(file.text)) continue
        const verdict = judgeRedirect(operator, file, state)
        if (verdict) shell.report({ ...verdict, files: [file] }, [operator, show(file)], state, context)
        else files.push(file)
        if (operator === "<") input = { text: HOLE, origin: file.origin }
      }
    }
    return { ...context, input, opened: [...context.opened, ...files.map((file) => ({ file, routes: state.routes }))] }
  }

  const visitCommand = (statement: Command, state: State, outer: Context): State => {
    const args = statement.words.flatMap((word) => evaluate(word, state, outer))
    // In `curl ... > >(sh)`, the redirection's command reads what this one prints.
    const input = DOWNLOADERS.has(args[0]?.text ?? "") ? DOWNLOAD : outer.input
    const context = redirect(statement.redirects, state, { ...outer, input })
    let assigned = state
    for (const word of statement.assignments) {
      const argument = evaluateWhole(word, assigned, outer)
      const [lead = "", name = "", appends] = /^(\w+)(\+)?=/.exec(argument.text) ?? []
      assigned = assign(
        assigned,
        name,
        appends || dependsOnFolder(argument) ? literal(HOLE) : after(argument, lead.length)
      )
    }
    const start = findings.length
    let result = assigned
    if (args.length > 0) {
      const end = run(shell, args, assigned, context)
      // Assignments before a command end with it, except in some shells before some builtins.
      const caveat = end.caveat === assigned.caveat ? state.caveat : end.caveat
      result = assigned === state ? end : { routes: end.routes, variables: merge(state, end).variables, caveat }
    } else if (assigned.caveat !== state.caveat) shell.report(unknown(assigned.caveat ?? ""), [], state, context)
    attachInputs(start, context, outer)
    return statement.redirects.some(mayFail) ? merge(state, result) : result
  }

  /** A file opened by `<` counts as named by the first part that could read it. */
  const attachInputs = (start: number, context: Context, outer: Context) => {
    const opened = context.opened.slice(outer.opened.length)
    if (opened.length === 0) return
    const first = findings[start] ??
      {
        verdict: { ...reads("the shell"), prefixLength: undefined },
        words: ["<", ...opened.map(({ file }) => show(file))],
        routes: []
      }
    findings[start] = { ...first, opened: [...first.opened ?? [], ...opened] }
  }

  /** Visits a body until another round could teach nothing new. */
  const repeat = (state: State, round: (state: State) => State) => {
    for (let count = 0;; count++) {
      const end = merge(state, round(state))
      const changed = [...end.variables].filter(([name, { text }]) => state.variables.get(name)?.text !== text)
      const moved = end.routes.some((route) => !state.routes.includes(route)) && state.routes !== LOST
      if (!moved && changed.length === 0 && end.caveat === state.caveat) return state
      if (count > 8) throw new TooComplex()
      state = { ...end, routes: moved ? LOST : state.routes }
    }
  }

  const visit = (statement: Statement, state: State, outer: Context): State => {
    const context = { ...outer, depth: outer.depth + 1 }
    spend(0, context)
    const inOrder = (body: ReadonlyArray<Statement>, from: State, inner = context) =>
      body.reduce((current, it) => visit(it, current, inner), from)

    switch (statement.kind) {
      case "command":
        return visitCommand(statement, state, context)
      case "words":
        for (const word of statement.words) evaluate(word, state, context, true)
        return state
      case "group":
        return inOrder(statement.body, state)
      case "branch":
        return merge(state, inOrder(statement.body, state))
      case "loop":
        return repeat(state, (from) => inOrder(statement.body.map((it) => ({ kind: "branch", body: [it] })), from))
      case "subshell":
      case "background":
        inOrder(statement.body, state, { ...context, forks: context.forks || statement.kind === "background" })
        return state
      case "redirected": {
        const inner = redirect(statement.redirects, state, context)
        const start = findings.length
        const end = visit(statement.body, state, inner)
        attachInputs(start, inner, context)
        return statement.redirects.some(mayFail) ? merge(state, end) : end
      }
      case "chain": {
        let current = state
        let any: State | undefined
        for (const { body, operator } of statement.links) {
          const end = visit(body, operator === "&&" ? current : any ?? state, context)
          any = any ? merge(any, end) : end
          current = operator === "&&" ? end : any
        }
        return any ?? state
      }
      case "pipeline": {
        const before = downloads
        let { input } = context
        for (const stage of statement.stages) {
          const start = findings.length
          visit(stage, state, { ...context, input, forks: true })
          const [program, ...words] = findings.length === start + 1 ? findings[start]?.words ?? [] : []
          const isDownload = downloads > before || input?.origin === "download"
          // What `echo` prints is a guess, good enough to find a blocked command in, so a hole follows it.
          const text = /^(echo|printf)$/.test(program ?? "") && !isDownload ? `${words.join(" ")}\n${HOLE}` : HOLE
          input = { text, origin: isDownload ? "download" : undefined }
        }
        return state
      }
      case "for": {
        const values = statement.values.flatMap((word) => evaluate(word, state, context))
        const cases = values.length > MAX_LOOP_VALUES || values.length === 0 ? [literal(HOLE)] : values
        const forgotten = assign(state, statement.name, literal(HOLE))
        if (forgotten.caveat !== state.caveat) doubts.add(forgotten.caveat ?? "")
        return repeat(
          forgotten,
          (from) =>
            cases.map((value) =>
              visit(
                statement.body,
                assign(
                  from,
                  statement.name,
                  value.splits || /pwd/i.test(value.source ?? "") ? { text: HOLE, origin: value.origin } : value
                ),
                context
              )
            )
              .reduce(merge)
        )
      }
      case "function":
        shell.report(unknown(`it defines the function ${statement.name}`), [`${statement.name}()`], state, context)
        visit(
          statement.body,
          { ...START, routes: LOST },
          { ...context, forks: false, functions: [...context.functions, statement.name] }
        )
        return state
    }
  }

  try {
    shell.script(command, START, { depth: 0, forks: false, functions: [], opened: [], input: undefined })
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error
    doubts.add("it is too large or too deeply nested to check")
  }
  return [...[...doubts].map((reason) => ({ verdict: unknown(reason), words: [], routes: [] })), ...findings]
}

/** A command whose redirection fails does not run. */
const mayFail = ({ target }: Redirect) => !/^(\/dev\/null|1|2)$/.test(written(target))

/** Undefined if it only reads, or writes nowhere. */
const judgeRedirect = (operator: string, file: Argument, state: State): Verdict | undefined => {
  if (/^\/dev\/(tcp|udp)\//.test(file.text)) return unknown("it opens a network connection")
  if (operator === "<") {
    const known = file.text.split(HOLE)[0] ?? ""
    const mayConnect = !isKnown(file) && ["/dev/tcp/", "/dev/udp/"].some((it) => it.startsWith(known))
    return mayConnect ? unknown("it reads from a path that is not known in advance") : undefined
  }
  // Opening a descriptor by its name can write to a file that was opened only for reading.
  if (isStream(file.text) && (!/stdin|fd\/(?![12]$)/.test(file.text) || file.source?.startsWith(">("))) return undefined
  return isDisk(file, locator(state)) ? blocked(WRITES_DISK) : destructive(`it writes to ${show(file)}`)
}
