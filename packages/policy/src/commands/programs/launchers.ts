/** Programs that start another command or run code that they are given: wrappers, `find`, shells and interpreters. */
import { type Argument, HOLE, isKnown, literal, mayBeOption } from "../Argument.ts"
import { isVital, type Locate, REMOVES_ALL } from "./blocked.ts"
import { ENVIRONMENT } from "./filters.ts"
import { parseOptions } from "./options.ts"
import { openEnded } from "./readers.ts"
import { blocked, destructive, reads, table, unknown, type Verdict } from "./Verdict.ts"

export interface Launch {
  /** What the launcher does itself, if that is anything. */
  readonly own?: Verdict | undefined
  readonly commands?: ReadonlyArray<ReadonlyArray<Argument>>
  /** Text that a shell runs. */
  readonly script?: Argument | undefined
  /** `NAME=value` for the commands. */
  readonly assignments?: ReadonlyArray<Argument>
  /** Where they start. */
  readonly folder?: Argument | undefined
  /** Why nothing that it starts can be taken at face value. */
  readonly caveat?: string | undefined
}

interface Wrapper {
  readonly flags?: string
  readonly valued?: string
  /** Operands before the command, such as a duration. */
  readonly skips?: number
  readonly caveat?: string
}

const AS_OTHER_USER = "runs it as another user"
const WRAPPERS = table<Wrapper>({
  "builtin nohup setsid busybox": {},
  "command exec": { flags: "-p" },
  time: { flags: "-p -v -l --verbose", valued: "-f --format" },
  timeout: { flags: "-v --foreground --preserve-status --verbose", valued: "-s -k --signal --kill-after", skips: 1 },
  nice: { flags: "-0 -1 -2 -3 -4 -5 -6 -7 -8 -9", valued: "-n --adjustment" },
  ionice: { flags: "-t", valued: "-c -n" },
  stdbuf: { valued: "-i -o -e --input --output --error" },
  env: { flags: "-i -0 --ignore-environment", valued: "-u -C -S --unset --chdir --split-string" },
  watch: { flags: "-d -t -c -g -e -x --differences --no-title --color --exec", valued: "-n --interval" },
  xargs: {
    flags: "-0 -r -t -x -i --null --no-run-if-empty --verbose --replace",
    valued: "-i? -n -P -L -s -d -E -I -a --max-args --max-procs --delimiter --arg-file"
  },
  "sudo doas pkexec": { valued: "-u -g -h -p -C -D -R -T -U --user --group --chdir", caveat: AS_OTHER_USER },
  chroot: { skips: 1, caveat: "runs it under another root" },
  flock: { valued: "-w -E", skips: 1, caveat: "makes a lock file" },
  "strace ltrace": { valued: "-e -o -p -s", caveat: "traces it" }
})

export interface Surroundings {
  /** What arrives on standard input, if anything is piped or redirected there. */
  readonly input: Argument | undefined
  readonly locate: Locate
}

/** Undefined if the program is no launcher. */
export const launch = (name: string, args: ReadonlyArray<Argument>, around: Surroundings): Launch | undefined => {
  if (name === "find") return find(args, around.locate)
  const wrapper = WRAPPERS.get(name)
  if (!wrapper) return undefined
  const options = parseOptions(args, wrapper.valued, true)
  if (name === "command" && options.find("-v -V")) return { own: reads("command -v") }
  const known = ` ${wrapper.flags} ${wrapper.valued} `
  const skipped = options.operands.slice(0, wrapper.skips ?? 0)
  const isOdd = options.isOpen || options.given.some((it) => !known.includes(` ${it.name} `)) ||
    skipped.some((it) => it.glob)
  const caveat = wrapper.caveat
    ? `${name} ${wrapper.caveat}`
    : isOdd
    ? `${name} has options that are not known`
    : undefined
  const rest = options.operands.slice(skipped.length)
  const firstWord = name === "env" || name === "sudo" ? rest.findIndex(({ text }) => !/^[^\0]+=|^-$/.test(text)) : 0
  const command = firstWord < 0 ? [] : rest.slice(firstWord)
  const assignments = rest.slice(0, rest.length - command.length).filter(({ text }) => text !== "-")

  if (name === "xargs") {
    const item: Argument = { text: HOLE, origin: around.input?.origin ?? "listing" }
    const marks = options.given.filter((it) => /^(-I|-i|--replace)$/.test(it.name)).map((it) => it.value?.text ?? "{}")
    const [mark] = marks
    const words = command.length > 0 ? command : [literal("echo")]
    const files = options.values("-a --arg-file")
    return {
      own: files.length > 0 ? reads(name, files) : undefined,
      // `-n` and `-L` cancel `-I`, and the input is then added at the end.
      commands: [[
        ...(mark ? words.map((it) => fill(it, mark, item)) : words),
        ...(mark && !options.find("-n -L --max-args") ? [] : [{ ...item, splits: true, source: "" }])
      ]],
      caveat: mark?.includes(HOLE) || marks.length > 1 ? "what xargs replaces is not known" : caveat
    }
  }
  const [split] = name === "env" ? options.values("-S --split-string") : []
  if (split) return { script: joined([split, ...command]), caveat: "env -S splits its argument by rules of its own" }
  if (name === "watch" && !options.find("-x --exec")) {
    return { commands: [[literal("sh"), literal("-c"), joined(command)]], caveat }
  }
  if (wrapper.caveat === AS_OTHER_USER && command.length === 0 && options.find("-s -i --shell --login")) {
    return { commands: [[literal("sh")]], caveat }
  }
  if (command.length === 0) {
    return { own: caveat ? unknown(caveat) : { ...reads(name), concern: name === "env" ? ENVIRONMENT : undefined } }
  }
  return {
    commands: [command],
    assignments,
    folder: name === "env" ? options.values("-C --chdir").at(-1) : undefined,
    caveat
  }
}

/** The arguments as one script. The names that a glob matches would be run as code, so it counts as a hole. */
export const joined = (args: ReadonlyArray<Argument>): Argument => ({
  text: args.map((it) => (it.glob ? `${it.text} ${HOLE}` : it.text)).join(" "),
  origin: args.find((it) => it.origin === "download")?.origin
})

const fill = (argument: Argument, mark: string, item: Argument): Argument =>
  argument.text.includes(mark)
    ? {
      ...argument,
      text: argument.text.replaceAll(mark, item.text),
      origin: isKnown(argument) ? item.origin : undefined,
      source: argument.source ?? argument.text
    }
    : argument

const FOUND: Argument = { text: `./${HOLE}`, origin: "listing" }
const FIND_VALUED =
  /^-(i?(name|path|wholename|regex|lname)|x?type|m(ax|in)depth|size|perm|user|group|[acm](time|min)|printf)$/
/** Words that do not narrow what is found. */
const FIND_UNFILTERED = /^-([HLP]|delete|depth|xdev|mount|print0?|m(ax|in)depth|type)$/

const find = (args: ReadonlyArray<Argument>, locate: Locate): Launch => {
  const roots: Array<Argument> = []
  const primaries: Array<string> = []
  const commands: Array<ReadonlyArray<Argument>> = []
  let folder: Argument | undefined
  let isOpen = args.some((it) => it.splits)
  for (let index = 0, argument; (argument = args[index]); index++) {
    const { text } = argument
    isOpen ||= mayBeOption(argument)
    if (/^-(exec|ok)(dir)?$/.test(text)) {
      const start = index + 1
      do index++
      while (args[index] && args[index]?.text !== ";" && !(args[index]?.text === "+" && args[index - 1]?.text === "{}"))
      const command = args.slice(start, index)
      // An expansion could be the `;`, which would make primaries of the words after it.
      isOpen ||= command.slice(0, -1).some(mayBeOption) &&
        command.some((it) => /^-(delete|exec|ok|f[pl])/.test(it.text) || !isKnown(it))
      const others = args[index]?.text === "+" ? [{ ...FOUND, source: "" }] : []
      commands.push([...command.map((it) => fill(it, "{}", FOUND)), ...others])
      if (text.endsWith("dir")) folder = FOUND
    } else if (/^[-(!]/.test(text)) {
      primaries.push(text)
      if (FIND_VALUED.test(text)) index++
    } else if (primaries.every((it) => /^-([A-Z]\d?|-|[dsx])$/.test(it))) roots.push(argument)
  }
  if (roots.length === 0) roots.push(literal("."))
  const removes = primaries.includes("-delete") || commands.some(([program]) => program?.text === "rm")
  const writer = primaries.find((it) => /^-(delete|fprint[0f]?|fls)$/.test(it))
  const own =
    removes && primaries.every((it) => FIND_UNFILTERED.test(it)) && roots.some((it) => isVital(it, locate, true))
      ? blocked(REMOVES_ALL)
      : writer
      ? destructive(`find ${writer} ${writer === "-delete" ? "removes" : "writes"} files`)
      : isOpen || primaries.includes("-files0-from")
      ? openEnded("find")
      : reads("find", roots, true)
  return { own: { ...own, files: roots }, commands, folder }
}
