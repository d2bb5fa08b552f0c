/** Readers that take a small language, or whose arguments getopt does not describe. */
import { Credentials } from "@mortise/core"
import { type Argument, isKnown, literal, mayBeOption } from "../Argument.ts"
import { parseOptions, possibleFiles } from "./options.ts"
import { judgeReader, openEnded, READERS } from "./readers.ts"
import { destructive, reads, type Rule, table, unknown } from "./Verdict.ts"

const isFixed = (argument: Argument) => isKnown(argument) && !argument.glob

/** A bracket expression may hold the delimiter. A `]` at its start does not close it. */
const BRACKET = String.raw`\[(?:\^?\]|\^(?!\])|(?![\]^]))(?:\[:\w+:\]|[^\]\n[]|\[(?![:.=]))*\]`
const regex = (delimiter: string) => String.raw`(?:(?!${delimiter})(?:[^\\\n[]|\\.|${BRACKET}))*${delimiter}`
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|[+~]\d+|/${regex("/")}[IM]*|\\#${regex("#")}|\\%${regex("%")}|\\\|${
  regex("\\|")
})`
const SED_COMMAND = new RegExp(
  String.raw`[\s;]*(?:${ADDRESS}(?: *, *${ADDRESS})?)?[ !]*(?:[{}]|[aic](?:[^\\\n]|\\[^])*|#.*|` +
    String.raw`(?:[pPdDnNgGhHxzF=]|[lqQ] *\d*|[:btT] *\w*|` +
    String.raw`y/(?:[^/\\\n]*/){2}|s([^\w\s\\[\]])${
      regex(String.raw`\1`)
    }(?:(?!\1)[^\\\n]|\\[^])*\1[gpiImM\d]*)(?=[ \t]*(?:[;}\n]|$)))[\s;]*`,
  "y"
)
const MAX_PROGRAM_LENGTH = 4000

/** True if every command is one of those that only print: not `w`, `W`, `e`, `r` or `R`, nor those flags of `s`. */
const sedOnlyPrints = (script: string) => {
  if (script.length > MAX_PROGRAM_LENGTH) return false
  for (SED_COMMAND.lastIndex = 0; SED_COMMAND.lastIndex < script.length;) if (!SED_COMMAND.test(script)) return false
  return true
}

const sed: Rule = (name, args) => {
  const options = parseOptions(args, "-e -f --expression --file --line-length")
  const given = options.values("-e --expression")
  const scripts = given.length > 0 ? given : options.operands.slice(0, 1)
  const files = options.operands.slice(given.length > 0 ? 0 : 1)
  if (options.find("-i -I --in-place")) return { ...destructive(`${name} -i rewrites files`), files }
  if (options.isOpen || !scripts.every(isFixed)) return { ...openEnded(name), files }
  const isPlain = !options.find("-f -l --file") && options.given.every((it) => it.value ?? !/^--(e|l)/.test(it.name))
  return isPlain && scripts.every(({ text }) => sedOnlyPrints(text))
    ? reads(name, files)
    : { ...unknown(`the script of ${name} may write files or run commands`), files }
}

const AWK_TOKEN = new RegExp(
  [
    /"(?:[^"\\\n]|\\.)*"/,
    // A slash after an operator opens a regular expression.
    /(?<=(?:^|[~(,!{};&|\n])[ \t]{0,9})\/(?:[^/\\\n[]|\\.|\[\^?(?:\[:\w+:\]|[^\]/\n[^])+\])+\//,
    // One after a value divides.
    /(?<=[\w\])] ?)(?<!(?:printf?|return|case|in|else|do|exit|length|\b(?:if|while|for)\b[^]*\)) ?)\/(?!=)/
  ].map((pattern) => pattern.source).join("|"),
  "g"
)

const awkOnlyPrints = (program: string) => {
  if (program.length > MAX_PROGRAM_LENGTH || /system|getline|ARG[VC]|SYMTAB|ENVIRON|\\\n/.test(program)) return false
  const bare = program.replace(AWK_TOKEN, " ")
  // With a slash or a comment left over, what seemed a string may be code.
  if (/["/#]/.test(bare)) return !/[@|]|print[^]*>/.test(program.replaceAll("||", ""))
  // `>` redirects only in a print statement, and outside parentheses.
  const outer = bare.replace(/\([^()]*\)/g, (group) => (group.includes("print") ? group : " "))
  return !/[@|]/.test(bare.replaceAll("||", "")) && !/print[^;}]*>/.test(outer)
}

const awk: Rule = (name, args) => {
  const options = parseOptions(args, "-F -v -f -i --field-separator --assign", true)
  const [program, ...rest] = options.operands
  const files = rest.filter(({ text }) => !/^\w+=/.test(text))
  if (options.values("-i").some(({ text }) => text.startsWith("inplace"))) {
    return { ...destructive(`${name} -i inplace rewrites files`), files }
  }
  const isPlain = !options.isOpen && options.given.every((it) => /^(-F|-v|--field-separator|--assign)$/.test(it.name))
  // gawk opens a connection for a file named /inet/...
  const mayConnect = files.some((it) => it.text.startsWith("/inet") || (mayBeOption(it) && it.origin !== "listing"))
  return isPlain && !mayConnect && program && isFixed(program) && awkOnlyPrints(program.text)
    ? reads(name, files)
    : { ...unknown(`the program of ${name} may write files or run commands`), files }
}

/** `-v` takes a variable, whose subscript bash evaluates. So do the comparisons of numbers in `[[`. */
const test: Rule = (name, args) => {
  const isUnsafe = args.some((argument, index) => {
    const next = args[index + 1]
    if (/^-[vR]$/.test(argument.text)) return !/^\w+$/.test(next?.text ?? "")
    if (name !== "[[") {
      return argument.splits || (argument.glob && index === 0) ||
        (mayBeOption(argument) && next && (!isKnown(next) || next.text.includes("[")))
    }
    return /^-(eq|ne|[lg][te])$/.test(argument.text) &&
      ![args[index - 1], next].every((it) => /^-?\d+$/.test(it?.text ?? ""))
  })
  const files = args.filter((_, index) => /^-[b-hkprsuwxGLNOS]$/.test(args[index - 1]?.text ?? ""))
  return isUnsafe ? openEnded(name) : reads(name, files, true)
}

const printf: Rule = (name, [format]) =>
  format && (mayBeOption(format) || format.glob || /^-v|%[^a-zA-Z%]{0,20}n/.test(format.text))
    ? unknown(`${name} may set a variable`)
    : reads(name)

const xxd: Rule = (name, args) => {
  let start = 0
  for (let text; /^-./.test(text = args[start]?.text ?? "");) start += /^-([cglosn]|len|cols|seek)$/.test(text) ? 2 : 1
  const files = args.slice(start)
  if (files.length > 1) return { ...destructive(`${name} writes its second file`), files }
  return args.some((it) => it.splits || it.glob || it.text === "--") ? openEnded(name) : reads(name, files)
}

/** A program that reads only in one form: with options that match `form`, joined by spaces, and then plain files. */
const readsWith = (form: RegExp, namesOnly = false): Rule => (name, args) => {
  const count = args.findLastIndex(({ text }, index) => /^[-+]/.test(text) || (index === 0 && name === "tar")) + 1
  const files = args.slice(count)
  // To tar, `host:file` is on another machine.
  const isPlain = files.every((it) => !mayBeOption(it) && (name !== "tar" || /^[^:\0]*$/.test(it.text)))
  return isPlain && count < 9 && form.test(args.slice(0, count).map(({ text }) => text).join(" "))
    ? reads(name, files, namesOnly)
    : { ...unknown(`${name} may do more than read`), files: possibleFiles(args), prefixLength: 1 }
}

/** A reader from the table, unless `refuse` finds something in its operands. */
const checked = (text: string, refuse: (operands: ReadonlyArray<string>) => boolean): Rule => (name, args) => {
  const verdict = judgeReader(name, args, READERS.get(name) ?? {})
  return verdict.intent === "read" && refuse(parseOptions(args, text).operands.map((it) => it.text))
    ? unknown(`${name} does more than read when given these arguments`)
    : verdict
}

const jq: Rule = (name, args) => {
  const isBinding = (index: number) => /^--arg(json)?$/.test(args[index]?.text ?? "")
  const rest = args.filter((it, index) =>
    it.splits || !(isBinding(index) || isBinding(index - 1) || isBinding(index - 2))
  )
  const verdict = judgeReader(name, rest, READERS.get(name) ?? {})
  return args.some(({ text }) => /\$ENV\b|(?<![.\w"/-])env\b(?!\.json)/.test(text))
    ? { ...verdict, concern: ENVIRONMENT }
    : verdict
}

export const ENVIRONMENT = "it shows environment variables, which may hold secrets"
/** By its name alone. One that is secret by its value is withheld without a question. */
export const isSecretVariable = (name: string): boolean => Credentials.isSecretName(name) || name === "DATABASE_URL"

export const FILTERS = table<Rule>({
  "sed gsed": sed,
  "awk gawk mawk nawk": awk,
  "test [ [[": test,
  printf,
  xxd,
  tar: readsWith(/^-?(?=.*t)[tvzjJ]*f$/, true),
  unzip: readsWith(/^-l$/, true),
  gofmt: readsWith(/^(-[lds]( |$))*$/),
  "gzip gunzip xz bzip2": readsWith(/^-(dc|cd|c|l|t)$/),
  "less more": readsWith(/^(-[NSRFX]+)?$/),
  jq,
  yq: checked("", (operands) => operands.some((it) => /\b(load\w*|eval|system|(str)?env)\s*\(/.test(it))),
  date: checked("-d -f -r -I? -v --date --file --reference", (operands) => operands.some((it) => !it.startsWith("+"))),
  hostname: checked("", (operands) => operands.length > 0),
  // The value of `-I` or `-P` is a pattern, so it need not be checked as a file.
  tree: (name, args) => {
    const rest = args.map((
      it,
      i
    ) => (/^-[IP]$/.test(args[i - 1]?.text ?? "") && /^[^-\0]/.test(it.text) && !it.splits ? literal(".") : it))
    return judgeReader(name, rest.filter(({ text }) => text !== "--"), READERS.get(name) ?? {})
  },
  ps: (name, args) => ({
    ...reads(name),
    concern: /^([a-z]*e[a-z]*|-E)$/.test(args[0]?.text ?? "") ? ENVIRONMENT : undefined
  }),
  printenv: (name, args) => ({
    ...reads(name),
    concern: args.length > 0 && args.every(({ text }) => /^\w+$/.test(text) && !isSecretVariable(text))
      ? undefined
      : ENVIRONMENT,
    ...(args.length > 0 && { variables: args.map(({ text }) => text) })
  }),
  set: (name, args) =>
    /^([-+][euxvE]*o (pipefail|errexit|nounset|xtrace) |[-+][euxvE]+ )*$/.test(
        args.map(({ text }) => `${text} `).join("")
      )
      ? { ...reads(name), concern: args.length === 0 ? ENVIRONMENT : undefined }
      : unknown("set changes how the shell runs commands")
})
