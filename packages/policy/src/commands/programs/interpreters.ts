/** Where shells and interpreters get the code that they run: an argument, a file or standard input. */
import { type Argument, HOLE, isKnown } from "../Argument.ts"
import { judgeProgram } from "./judge.ts"
import { joined, type Launch } from "./launchers.ts"
import { parseOptions } from "./options.ts"
import { blocked, destructive, names, table, unknown } from "./Verdict.ts"

interface Interpreter {
  /** Options whose value is code. */
  readonly inline: string
  /** Options whose value names the code to run. */
  readonly module?: string
  readonly valued?: string
  /** Options with which it runs no code from standard input. */
  readonly inert?: string
}

const SHELLS = names("sh bash dash ash zsh ksh mksh csh tcsh fish")
const INTERPRETERS = table<Interpreter>({
  "python pypy ipython": { inline: "-c", module: "-m", valued: "-W -X", inert: "-V" },
  "node nodejs tsx ts-node": {
    inline: "-e -p --eval --print",
    valued: "-r --require --import --input-type",
    inert: "-c -v --check --test"
  },
  "perl ruby": { inline: "-e -E", valued: "-I -M -r", inert: "-c -v" },
  php: { inline: "-r -R", module: "-f", valued: "-d", inert: "-l -v" },
  "lua luajit Rscript osascript": { inline: "-e" },
  "pwsh powershell": { inline: "-c" }
})

export const DOWNLOADERS = names("curl wget fetch aria2c http https xh nc ncat")
export const RUNS_DOWNLOAD = blocked("it runs a download without anyone having seen it")

const isStandardInput = ({ text }: Argument) => /^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(text)
/** Code that merely has a downloaded value in it, as in `echo $(curl ...)`, is not a download. */
const isDownload = (code: Argument | undefined) =>
  code?.origin === "download" && /^(\0|\/dev\/fd\/63$)/.test(code.text.trim())

/** Programs that print settings for `eval`, which is how they are meant to be used. */
const SETS_UP_SHELL =
  /^(\$\(|`)(\S*\/)?(ssh-agent|dircolors|(\w+env|direnv|brew|conda|mamba|micromamba|fnm|mise|opam|minikube) (init|env|shellenv|shell|hook|export|activate|docker-env))[\w .=-]*[)`]$/

/** Undefined if the program is neither a shell nor an interpreter. */
export const interpret = (
  name: string,
  args: ReadonlyArray<Argument>,
  input: Argument | undefined
): Launch | undefined => {
  if (name === "eval") {
    const expanded = args.filter(({ source }) => source !== undefined)
    if (expanded.length === 0) return { script: joined(args) }
    return expanded.every(({ source = "" }) => SETS_UP_SHELL.test(source))
      ? { own: unknown("eval runs what another program prints") }
      : { own: blocked("eval runs text that is not known in advance") }
  }
  if (name === "source" || name === ".") return fromFile(name, args, args[0], input)
  if (name === "trap" && args.length > 1) return { script: args[0], caveat: "trap runs it later" }
  if (name === "su") {
    const [script = input] = parseOptions(args, "-c --command").values("-c --command")
    return isDownload(script) ? { own: RUNS_DOWNLOAD } : { script, own: unknown("su runs commands as another user") }
  }
  if (SHELLS.has(name)) return shell(name, args, input)
  if (/^(deno|bun)$/.test(name) && args[0]?.text === "run" && args.some(isStandardInput) && isDownload(input)) {
    return { own: RUNS_DOWNLOAD }
  }
  const interpreter = INTERPRETERS.get(name.replace(/[\d.]+$/, ""))
  if (!interpreter) return undefined
  const options = parseOptions(args, `${interpreter.inline} ${interpreter.module} ${interpreter.valued}`, true)
  const first = options.given.find((it) => ` ${interpreter.inline} ${interpreter.module} `.includes(` ${it.name} `))
  if (/^(perl|ruby)/.test(name) && options.find("-i")) return { own: destructive(`${name} -i rewrites files`) }
  if (first?.name === interpreter.module && first?.value) {
    return {
      own: {
        ...judgeProgram(name, args),
        prefixLength: args.findIndex(({ text }) => text.endsWith(first.value?.text ?? "")) + 2
      }
    }
  }
  if (first) return { own: isDownload(first.value) ? RUNS_DOWNLOAD : unknown(`${name} runs the code that it is given`) }
  if (options.find(`${interpreter.inert} --version --help`)) {
    return { own: { ...judgeProgram(name, args), prefixLength: 2 } }
  }
  // After `--`, PHP takes everything for arguments of the script on standard input.
  return fromFile(name, args, name === "php" && args[0]?.text === "--" ? undefined : options.operands[0], input)
}

const fromFile = (
  name: string,
  args: ReadonlyArray<Argument>,
  file: Argument | undefined,
  input: Argument | undefined
): Launch => {
  const isPiped = !file || isStandardInput(file)
  if (isDownload(isPiped ? input : file)) return { own: RUNS_DOWNLOAD }
  if (isPiped) return { own: unknown(`${name} runs the code on its standard input`) }
  return { own: { ...judgeProgram(name, args), prefixLength: file.source ? undefined : args.indexOf(file) + 2 } }
}

/** What bash reads in one way and a plain POSIX shell in another. */
const BASH_ONLY = /\$['"]|&>|\[\[|(?<!\$)\(\(|eval/

const shell = (name: string, args: ReadonlyArray<Argument>, input: Argument | undefined): Launch => {
  const options = parseOptions(args, "-o -O --rcfile --init-file", true)
  const [first] = options.operands
  if (options.find("-n --version --help") && !options.find("-c")) {
    return { own: { ...judgeProgram(name, args), prefixLength: 2 } }
  }
  const isInline = options.find("-c") !== undefined
  if (!isInline && first && !isStandardInput(first) && !options.find("-s")) return fromFile(name, args, first, input)
  const script = isInline ? first : input
  if (isDownload(script)) return { own: RUNS_DOWNLOAD }
  if (!script || script.text === HOLE) return { own: unknown(`${name} runs commands that are not known in advance`) }
  const isPlain = !options.isOpen && !script.glob && isKnown(script) &&
    options.given.every((it) =>
      /^(-[celuxvs]|--(norc|noprofile|login))$/.test(it.name) || it.value?.text === "pipefail"
    ) &&
    (name === "bash" || (/^(sh|dash|ash)$/.test(name) && !BASH_ONLY.test(script.text)))
  // Another command can read part of a script on standard input, and the shell then starts in the middle of a line.
  return { script, caveat: isPlain && isInline ? undefined : `${name} may run its script otherwise than it reads` }
}
