/**
 * Narrows the words that an approval is remembered by, where a program may start another that its arguments name.
 * No list of such runners could be complete, so this goes by what the arguments look like.
 */
import { type Argument, isKnown } from "../Argument.ts"
import { interpret } from "./interpreters.ts"
import { hasSubcommands, judgeProgram } from "./judge.ts"
import { launch } from "./launchers.ts"
import { names, type Verdict } from "./Verdict.ts"

/** What follows one of these is, as a rule, a command. */
const RUN_VERBS = names("run exec x dlx shell develop with")
/** Their first operand is one. */
const RUNNERS = names("npx pnpx bunx uvx")
/** For these, `run` takes the name of a script of the project's. */
const SCRIPT_RUNNERS = names("npm pnpm yarn")
/** An image, a container, a host or a folder comes before the command, and looks just like a program. */
const PLACE_FIRST = names("docker podman docker-compose podman-compose nerdctl kubectl oc direnv ssh lxc incus")
/** What follows one of these is often code. */
const CODE_MARKS = names("-c -e -E -x -r -p --eval --command --call --run --exec --execute --code --script eval runner")
/** They take code as an operand. */
const FILTER_LANGUAGES = names("awk gawk mawk sed")
const MAX_ARGUMENTS = 200

/** How many words must be the same, the program among them. Infinity if no number of opening words will do. */
type Length = number

export const narrowPrefix = (name: string, args: ReadonlyArray<Argument>, verdict: Verdict): Verdict => {
  if (verdict.intent !== "unknown" || verdict.prefixLength === undefined || name === "git") return verdict
  const length = args.length > MAX_ARGUMENTS ? Infinity : Math.max(verdict.prefixLength, ...lengthsIn(name, args))
  const isSpelledOut = args.slice(0, length - 1).every((it) => isKnown(it) && it.glob === undefined)
  return { ...verdict, prefixLength: length !== Infinity && isSpelledOut ? length : undefined }
}

/** Every argument is tried, since one that only looks like a program may come before the real one. */
const lengthsIn = (name: string, args: ReadonlyArray<Argument>): Array<Length> => {
  const start = commandStart(name, args)
  const lengths = args.map((argument, index) => {
    if (isCode(argument, args[index - 1])) return Infinity
    const mayBeCommand = start === undefined ? !hasSubcommands(name) : index >= start
    const inner = innerLength(baseName(argument.text), args.slice(index + 1), mayBeCommand)
    return inner === undefined ? 0 : index + 1 + inner
  })
  if (start === undefined || lengths.slice(start).some((length) => length > 0)) return lengths
  return [...lengths, unknownCommandLength(name, args, start)]
}

/** The index from which the arguments spell a command, if the program seems to be a runner. */
const commandStart = (name: string, args: ReadonlyArray<Argument>): number | undefined => {
  if (RUNNERS.has(name) || name === "ssh") return 0
  const verb = args.findIndex(({ text }) => RUN_VERBS.has(text) || (text === "--" && !hasSubcommands(name)))
  if (verb < 0 || (SCRIPT_RUNNERS.has(name) && args[verb]?.text === "run")) return undefined
  return verb + 1
}

/** Up to the first operand that cannot be an option's value. */
const unknownCommandLength = (name: string, args: ReadonlyArray<Argument>, start: number): Length => {
  const dashes = args.findIndex(({ text }, index) => index >= start && text === "--")
  const from = dashes >= 0 && !RUNNERS.has(name) && name !== "cargo" ? dashes + 1 : start
  const isOption = (index: number) => args[index]?.text.startsWith("-") === true
  const takesValue = (index: number) => index >= from && isOption(index) && !args[index]?.text.includes("=")
  const program = args.findIndex((_, index) => index >= from && !isOption(index) && !takesValue(index - 1))
  return program < 0 || PLACE_FIRST.has(name) ? args.length + 1 : program + 2
}

/** The length of a command that starts with this program, if it is one whose arguments decide what it does. */
const innerLength = (name: string, args: ReadonlyArray<Argument>, mayBeCommand: boolean): Length | undefined => {
  // These are words of the shell's own, which no runner can start.
  const interpreted = /^(\.|source|trap|eval)$/.test(name) ? undefined : interpret(name, args, undefined)
  if (interpreted) return interpreted.script ? Infinity : interpreted.own?.prefixLength ?? Infinity
  if (!mayBeCommand || /^(install|patch|watch|time)$/.test(name)) return undefined
  if (FILTER_LANGUAGES.has(name) || launch(name, args, { input: undefined, locate: () => [] })) return Infinity
  const verdict = judgeProgram(name, args)
  if (verdict.intent === "destructive") return Infinity
  if (name !== "git" && !hasSubcommands(name)) return undefined
  const start = commandStart(name, args)
  return Math.max(verdict.prefixLength ?? Infinity, start === undefined ? 0 : unknownCommandLength(name, args, start))
}

const isCode = ({ text }: Argument, before: Argument | undefined) => {
  const [, option = before?.text ?? "", value = text] = /^(--[\w-]+)=(.*)$/s.exec(text) ?? []
  if (option === "--entrypoint") return true
  if (CODE_MARKS.has(option) && /[\s();`\0]/.test(value)) return true
  // A whole command line in one argument.
  const [program = "", ...rest] = value.trim().split(/\s+/)
  return rest.length > 0 && !/^(\.|source|trap)$/.test(program) &&
    interpret(baseName(program), rest.map((word) => ({ text: word })), undefined) !== undefined
}

const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1)
