/** Finds the runner in a package's scripts, with the variables, wrappers and flags that the project gives it. */
import type { Framework } from "./Project.ts"

/** Its words are shell text as the project wrote it, so quotes, variables and globs mean what they do under npm. */
export interface Script {
  readonly framework: Framework
  /** Earlier commands that set variables. */
  readonly setup: ReadonlyArray<string>
  /** Up to the runner's name. */
  readonly program: ReadonlyArray<string>
  readonly flags: ReadonlyArray<string>
  readonly paths: ReadonlyArray<string>
  /** The script's other commands, such as a build or a linter. */
  readonly others: ReadonlyArray<string>
}

type Words = ReadonlyArray<string>

const TOKEN = /\d*[<>]+&?\s*[^\s;&|]*|[;&|\n]+|(?:\$\([^)]*\)|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|<>])+/g
/** Programs that find a runner, and might download it. */
const LAUNCHER = /^(npx|bunx|pnpx|npm|pnpm|yarn|exec|dlx|run|cross-env|-y|--yes|--no|--no-install|--)$/
/** Flags that would keep the runner waiting, or take its report elsewhere. */
const UNWANTED =
  /^--(watch(All|-path)?|ui|run|test|json|reporters?|outputFile(\.\w+)?|test-reporter(-destination)?)(=|$)/
/** After one of these a word is a path. After any other flag, it is taken for that flag's value. */
const SWITCH = new RegExp(
  "^(-[iu]|--(no-.*|experimental-(?!loader|default-type|test-isolation|config-file).*|enable-.*|expose[-_].*|trace-.*" +
    "|test(-only|-force-exit|-update-snapshots)?|watch(All)?|ui|run|json|coverage|ci|verbose|silent|globals|colors?" +
    "|runInBand|forceExit|detectOpenHandles|passWithNoTests|typecheck|update|logHeapUsage))$"
)

/** One for each framework that `test` starts, by itself or through other scripts. */
export const parseScripts = (scripts: Readonly<Record<string, unknown>>): Array<Script> => {
  const seen = new Set<string>()
  const commandsOf = (name: string): Array<Words> => {
    const text = scripts[name]
    if (typeof text !== "string" || seen.has(name)) return []
    seen.add(name)
    return split(text).flatMap((words) => {
      const at = words.findIndex((word) => /^(npm|pnpm|yarn|bun|--run)$/.test(word) && words[0] !== "vitest")
      const [called = "", ...rest] = words.slice(at + 1).filter((word) =>
        !/^(run|run-script|--|-s|--silent)$/.test(word)
      )
      const variables = words.slice(0, Math.max(at, 0)).filter(isAssignment)
      const inner = at === -1 ? [] : commandsOf(called)
      if (inner.length === 0) return [words]
      return inner.map((command, index) => [...variables, ...command, ...index === inner.length - 1 ? rest : []])
    })
  }
  const commands = [...commandsOf("pretest"), ...commandsOf("test")]
  const runs = commands.map(parseCommand)
  const isFirst = runs.map((run, index) => run && runs.findIndex((r) => r?.framework === run.framework) === index)
  const isSetup = (words: Words) => words[0] === "export" || words.every(isAssignment)
  const others = commands.filter((words, index) => !isFirst[index] && !isSetup(words)).map((words) => words.join(" "))
  return runs.flatMap((run, index) =>
    run && isFirst[index]
      ? [{ ...run, others, setup: commands.slice(0, index).filter(isSetup).map((words) => words.join(" ")) }]
      : []
  )
}

const isAssignment = (word: string) => /^\w+=/.test(word)

/** Simple commands, without their redirections. */
const split = (text: string): Array<Words> => {
  const commands: Array<Array<string>> = [[]]
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^[;&|\n]/.test(token)) commands.push([])
    else if (!/^\d*[<>]/.test(token)) commands.at(-1)?.push(token)
  }
  return commands.filter((words) => words.length > 0)
}

const parseCommand = (words: Words) => {
  if (/^(echo|printf|rm|rimraf|mkdir|cd|eslint|prettier)$/.test(words[0] ?? "")) return undefined
  const find = (pattern: RegExp) => words.findIndex((word) => !isAssignment(word) && pattern.test(word))
  const scripts = find(/^(react-scripts|craco)$/)
  const candidates = [
    ["vitest", find(/(^|\/)vitest(\.mjs|@.*)?$/)],
    ["jest", scripts !== -1 && words[scripts + 1] === "test" ? scripts + 1 : find(/(^|\/)jest(\.js|@.*)?$/)],
    ["node:test", words.includes("--test") ? find(/(^|\/)(node|tsx)$/) : -1]
  ] as const
  const [framework, at] = candidates.find(([, index]) => index !== -1) ?? []
  if (framework === undefined) return undefined

  const program: Array<string> = []
  let launching = false
  for (const word of words.slice(0, at)) {
    launching = LAUNCHER.test(word) && (launching || !/^(-|run$|exec$)/.test(word))
    if (!launching) program.push(word)
  }
  program.push((words[at] ?? "").replace(/^(\w+)@.*/, "$1"))

  const flags: Array<string> = []
  const paths: Array<string> = []
  const rest = words.slice(at + 1).filter((word) => word !== "--")
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (framework === "vitest" && /^(run|watch|dev|-w)$/.test(word)) continue
    if (!word.startsWith("-")) paths.push(word)
    else {
      const hasValue = !word.includes("=") && !SWITCH.test(word) && rest[0]?.startsWith("-") === false
      const value = hasValue ? rest.splice(0, 1) : []
      if (!UNWANTED.test(word)) flags.push(word, ...value)
    }
  }
  return { framework, program, flags, paths }
}
