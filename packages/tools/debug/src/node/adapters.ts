/** The debuggers that are known by name: which programs each takes, how it is found, and what it is told to launch. */
import { type CallError, clip, locateProgram, Sandbox, ToolFailure, type Workspace } from "@mortise/core"
import { Effect, type Scope } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { Launch } from "../Debuggers.ts"
import { linkToNode } from "./inspector/link.ts"
import { type Link, linkOverStreams, type Listener, type Place } from "./Link.ts"

export interface AdapterSettings {
  /** Runs in bash, and speaks the protocol on its standard streams. */
  readonly command?: string
  readonly extensions?: ReadonlyArray<string>
  /** Added to the launch request. */
  readonly launch?: Readonly<Record<string, unknown>>
}

export interface Adapter extends AdapterSettings {
  readonly name: string
  readonly aliases?: ReadonlyArray<string>
  /** Stands for the entry, where the real one lies in a runtime that has no stack yet. */
  readonly entryFunction?: string
  /** Starts it, and gives what its launch request needs beyond the usual. */
  readonly open: (
    launch: Launch,
    place: Place,
    listen: Listener
  ) => Effect.Effect<{ link: Link; request?: object }, CallError, Sandbox | Workspace | Scope.Scope>
}

const missing = (what: string, advice: string) =>
  new ToolFailure({ message: `${what} was not found on PATH or in the project. Install it: ${advice}` })

const isModule = (program: string) => program.startsWith("-m ")
const isFolder = (path: string) => Fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false

/** A debugpy that holds its own dependencies can debug in another Python. A Linux distribution's does not. */
const IS_WHOLE = "import debugpy, os; " +
  "print(os.path.isdir(debugpy.__path__[0] + '/_vendored/pydevd/_pydevd_frame_eval/vendored/bytecode'))"

const debugpy: Adapter = {
  name: "debugpy",
  aliases: ["python"],
  extensions: [".py", ".pyw"],
  open: Effect.fnUntraced(function*({ program }, place, listen) {
    const query = { ...place, cwd: isModule(program) ? place.cwd : Path.dirname(program), names: ["python3", "python"] }
    const python = yield* locateProgram(query)
    const host = python && (yield* locateProgram({ ...query, trial: ["-c", IS_WHOLE] }))
    const canLend = host?.said.trim() === "True"
    // The project's own Python has the packages that the program needs, so no other stands in for it.
    if (!python || !host || (host.path !== python.path && !canLend && python.path.startsWith(`${place.root}/`))) {
      return yield* missing("debugpy", `${python?.path ?? "python3"} -m pip install debugpy`)
    }
    if (host.path !== python.path && !canLend) {
      listen("output", { output: `[It runs in ${host.path}, since ${python.path} has no debugpy.]\n` })
    }
    return {
      link: yield* linkOverStreams({ name: "debugpy", argv: [host.path, "-m", "debugpy.adapter"] }, place, listen),
      request: {
        ...(isModule(program) && { program: undefined, module: program.slice(3) }),
        python: [canLend ? python.path : host.path],
        console: "internalConsole",
        // Each child process would wait for a debugger of its own.
        subProcess: false,
        variablePresentation: { special: "hide", function: "hide", class: "hide", protected: "inline" }
      }
    }
  })
}

/** Delve only listens on a port, which cannot be reached from outside a sandbox. This joins it to the standard streams. */
const DELVE_BRIDGE = `
trap 'rm -rf "$2"' EXIT
exec 4< <(exec "$1" dap --listen=127.0.0.1:0 < /dev/null)
read -r greeting <&4 && exec 3<> "/dev/tcp/127.0.0.1/\${greeting##*:}" || exit
cat <&4 >&2 &
cat <&0 >&3 &
cat <&3`

const delve: Adapter = {
  name: "delve",
  aliases: ["dlv", "go"],
  extensions: [".go"],
  entryFunction: "main.main",
  open: Effect.fnUntraced(function*({ program }, place, listen) {
    const dlv = yield* locateProgram({ ...place, names: ["dlv"] })
    if (!dlv) return yield* missing("Delve", "go install github.com/go-delve/delve/cmd/dlv@latest")
    const temp = yield* makeTemp(place)
    const isSource = program.endsWith(".go")
    const folder = isSource || !isFolder(program) ? Path.dirname(program) : program
    const argv = ["bash", "--norc", "-p", "-c", DELVE_BRIDGE, "bash", dlv.path, temp]
    const mode = program.endsWith("_test.go") ? "test" : isSource || isFolder(program) ? "debug" : "exec"
    return {
      link: yield* linkOverStreams({ name: "delve", argv }, { ...place, cwd: folder }, listen),
      request: {
        mode,
        // A file alone would be built without the rest of its package, which outside a module is the only way.
        program: mode !== "exec" && isInModule(folder) ? folder : program,
        // As under go test.
        ...(mode === "test" && { cwd: folder }),
        output: `${temp}/program`,
        outputMode: "remote",
        hideSystemGoroutines: true
      }
    }
  })
}

const isInModule = (folder: string): boolean =>
  Fs.existsSync(Path.join(folder, "go.mod")) || (Path.dirname(folder) !== folder && isInModule(Path.dirname(folder)))

/** Made by a command, since a sandbox has a temporary folder of its own. */
const makeTemp = Effect.fnUntraced(function*({ cwd }: Place) {
  let said = ""
  const onOutput = (text: string) => void (said += text)
  const exit = yield* (yield* Sandbox).run({ argv: ["mktemp", "-d"], cwd, writable: [], timeoutMs: 30_000, onOutput })
  if (exit.type === "exited" && exit.code === 0) return said.trim()
  return yield* new ToolFailure({ message: `There is no temporary folder to build the program in: ${clip(said, 300)}` })
})

const node: Adapter = {
  name: "node",
  aliases: ["nodejs", "javascript", "typescript", "js-debug", "pwa-node"],
  extensions: [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"],
  open: Effect.fnUntraced(function*(_launch, place, listen) {
    const found = yield* locateProgram({ ...place, names: ["node"] })
    if (!found) return yield* missing("node", "https://nodejs.org/")
    return { link: yield* linkToNode(found.path, place, listen) }
  })
}

/** The user's own come first, so that one of them takes an extension over from a built-in. */
export const chooseAdapter = (
  given: Readonly<Record<string, AdapterSettings>>,
  { adapter, program }: Launch
): Effect.Effect<Adapter, ToolFailure> => {
  const builtIn = [debugpy, delve, node]
  const all = [...new Set([...Object.keys(given), ...builtIn.map(({ name }) => name)])].flatMap(
    (name): Array<Adapter> => {
      const [known, own] = [builtIn.find((it) => it.name === name), given[name]]
      if (!own?.command) return known ? [{ ...known, ...own }] : []
      const argv = ["bash", "-c", own.command]
      const open: Adapter["open"] = (_launch, place, listen) =>
        Effect.map(linkOverStreams({ name, argv }, place, listen), (link) => ({ link }))
      return [{ ...known, ...own, name, open }]
    }
  )
  const extension = extensionOf(program)
  const found = all.find(({ aliases = [], extensions = [], name }) =>
    adapter === undefined
      ? extensions.some((it) => it.toLowerCase().replace(/^\*?\.?/, ".") === extension)
      : [name.toLowerCase(), ...aliases].includes(adapter.toLowerCase())
  )
  if (found) return Effect.succeed(found)
  const problem = adapter === undefined
    ? `No debugger is known for ${Path.basename(program)}`
    : "There is no such adapter"
  const names = all.map(({ name }) => name).join(", ")
  return new ToolFailure({
    message: `${problem}. Give one of ${names} as adapter, or add one to the setting debug.adapters.`
  })
}

/** A module, a package's folder or a script without an extension counts as a file of its language. */
const extensionOf = (program: string) => {
  if (isModule(program)) return ".py"
  if (isFolder(program)) return Fs.readdirSync(program).some((name) => name.endsWith(".go")) ? ".go" : ""
  const isScript = Path.extname(program) === "" && Fs.statSync(program).isFile() && Fs.statSync(program).size < 2 ** 20
  const interpreter = isScript ? /^#!.*\b(python|node)/.exec(Fs.readFileSync(program, "latin1"))?.[1] : undefined
  return interpreter ? (interpreter === "node" ? ".js" : ".py") : Path.extname(program).toLowerCase()
}
