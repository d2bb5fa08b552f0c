/**
 * Follows a command that runs outside the sandbox to the files that it takes code from: the scripts that it names, what
 * those name or import in turn, and the manifests and packages behind a runner. Nothing is run.
 */
import { orUndefined, Paths } from "@mortise/core"
import { isBuiltin } from "node:module"
import * as Path from "node:path"
import {
  entryAt,
  exists,
  isExecutable,
  isFile,
  isFolder,
  isWithinAny,
  locate,
  namesIn,
  readSmall,
  realPath
} from "../paths.ts"
import { type ProgramPlace, searchPath } from "../programs.ts"
import type { Cause, Guard } from "./Guard.ts"
import { moduleCandidates, pythonImportsIn, shadowsPythonModule, specifiersIn } from "./imports.ts"
import { commandsIn, UNKNOWN } from "./shellWords.ts"

const INTERPRETER =
  /^(\.|source|(ba|da|z|k|fi)?sh|node(js)?|tsx|ts-node|deno|bun|python[\d.]*|pypy3?|uv|ruby|perl|php|lua|java|go|g?awk|sed)$/
const SCRIPT = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|pl|php|lua|jar|go|awk|sed)$/
const JS_RUNNER = /^(npm|npx|pnpm|pnpx|yarn|bun|bunx)$/

/** What a runner reads in its working folder before it starts anything. */
const MANIFESTS: ReadonlyArray<readonly [RegExp, string]> = [
  [JS_RUNNER, "package.json .npmrc .yarnrc .yarnrc.yml .pnpmfile.cjs bunfig.toml node_modules/.bin"],
  [/^(uv|poetry|pipenv|pdm|hatch)$/, "pyproject.toml uv.toml Pipfile .python-version .venv"],
  [/^make$/, "GNUmakefile Makefile"],
  [/^just$/, "justfile"],
  [/^bundle$/, "Gemfile .bundle"],
  [/^deno$/, "deno.json deno.jsonc"],
  [/^cargo$/, "Cargo.toml build.rs .cargo rust-toolchain.toml"]
]

interface Origin {
  readonly cause: Cause
  /** Where the command runs. */
  readonly cwd: string
  /** The folder of the script that holds it, if one does. */
  readonly scriptFolder?: string
}

export class CodeTracer {
  readonly guards: Array<Guard> = []
  private readonly seen = new Set<string>()
  private readonly searched = new Map<string, ReadonlyArray<{ folder: string; isWritable: boolean }>>()
  private readonly bins = new Map<string, ReadonlyArray<string>>()
  private readonly place: ProgramPlace
  private readonly writable: ReadonlyArray<string>

  /** Only what lies in `writable` is followed. */
  constructor(place: ProgramPlace, writable: ReadonlyArray<string>) {
    this.place = place
    this.writable = writable
  }

  /** `script` is shell text. */
  commands(script: string, origin: Origin): void {
    let { cwd } = origin
    for (const words of commandsIn(script)) {
      const elsewhere = this.folderGivenIn(words, origin)
      if (elsewhere !== undefined) {
        this.command(words, { ...origin, cwd: elsewhere })
        continue
      }
      const [program, target = ""] = words
      const entered = program === "cd" ? this.pathsOf(target, { ...origin, cwd }).find(isFolder) : undefined
      cwd = entered ?? cwd
      for (const folder of new Set([origin.cwd, cwd])) this.command(words, { ...origin, cwd: folder })
    }
    // Husky puts this folder first on PATH.
    if (script.includes("node_modules/.bin")) this.dependency(`${origin.cwd}/node_modules/.bin`, origin)
  }

  /** Guards a file that is run or read for commands, and follows it wherever it lies. */
  file(path: string, origin: Origin): void {
    if (!this.isNew("file", path, origin)) return
    const installed = installedFolderOf(path)
    if (installed) this.dependency(installed, origin)
    else this.guards.push({ path, ...origin.cause, isSource: true })
    const real = realPath(path) ?? path
    const text = installedFolderOf(real)?.endsWith("/node_modules") ? undefined : readSmall(real)
    if (text === undefined || text.includes("\0")) return

    const inner = { ...origin, scriptFolder: Path.dirname(real) }
    const shebang = /^#!(.*)/.exec(text)?.[1] ?? ""
    this.commands(shebang, origin)
    if (real.endsWith(".py") || /python|\buv\b/.test(shebang)) this.python(pythonImportsIn(text), inner)
    else if (/\.[cm]?[jt]sx?$/.test(real) || /node|deno|bun|tsx/.test(shebang)) this.javascript(text, inner)
    else this.commands(text, inner)
  }

  /** A program that is looked up on PATH. */
  program(name: string, origin: Origin): void {
    if (!/^\w[\w.+-]*$/.test(name) || !this.isNew("program", name, origin)) return
    for (const { folder, isWritable } of this.searchFolders(origin.cwd)) {
      const path = `${folder}/${name}`
      const real = isWritable ? undefined : realOutside(path)
      // One that lies outside may be a link into the project.
      if (isWritable || (real && isWithinAny(real, this.writable))) this.file(path, asDependency(origin))
      if (real !== undefined) break
    }
    this.installedProgram(name, origin)
  }

  private searchFolders(cwd: string) {
    const folders = this.searched.get(cwd) ?? searchPath(this.place.env).map((entry) => Path.resolve(cwd, entry))
      .map((folder) => ({ folder, isWritable: this.isWritable(folder) }))
    this.searched.set(cwd, folders)
    return folders
  }

  private command(words: ReadonlyArray<string>, origin: Origin) {
    const first = words.findIndex((word) => !/^\w+=/.test(word))
    let interpreter: string | undefined
    for (const [index, written] of words.entries()) {
      const word = written.replace(/^[\w-]+=/, "")
      const name = Path.basename(word)
      const isProgram = index === first
      if (isProgram && !word.includes("/")) this.program(word, origin)
      if (MANIFESTS.some(([runner]) => runner.test(name))) this.runner(name, words.slice(index + 1), origin)

      const module = word.startsWith("-m") && interpreter?.startsWith("py")
        ? word.slice(2) || words[index + 1]
        : undefined
      if (module) this.python([module.split(".")[0] ?? ""], { ...origin, scriptFolder: origin.cwd })
      const isScript = interpreter !== undefined && !word.startsWith("-")
      for (const path of this.pathsOf(word, origin).filter((it) => this.isWritable(it))) {
        const mayRun = isProgram ? word.includes("/") : isScript && SCRIPT.test(word)
        if (
          isFile(path)
            ? isExecutable(path) || (isScript && this.isOperand(words, index))
            : mayRun && !isFolder(path)
        ) {
          this.file(path, origin)
        } else if (isScript && interpreter !== undefined && /^(node|go|python)/.test(interpreter)) {
          this.folderOrModule(path, interpreter, origin)
        }
      }
      if (INTERPRETER.test(name) && (isProgram || name !== ".")) interpreter = name
    }
  }

  /** As in `uv --directory tools run server.py`. */
  private folderGivenIn(words: ReadonlyArray<string>, origin: Origin) {
    const at = words.findIndex((word) => /^--(directory|prefix|cwd|dir)$/.test(word))
    const isRunner = MANIFESTS.some(([runner]) => runner.test(Path.basename(words[0] ?? "")))
    const isOwnOption = words.slice(1, at).every((word) => /^(-|run$|exec$)/.test(word))
    return at > 0 && isRunner && isOwnOption ? this.pathsOf(words[at + 1] ?? "", origin).find(isFolder) : undefined
  }

  /** Past the script come its own arguments, such as a database, which are no code unless they are named like it. */
  private isOperand(words: ReadonlyArray<string>, index: number) {
    const before = words.slice(0, index).findLast((word) => !word.startsWith("-")) ?? ""
    return SCRIPT.test(words[index] ?? "") || INTERPRETER.test(Path.basename(before))
  }

  /** As in `node server`, `node .` or `go run ./cmd/server`. */
  private folderOrModule(path: string, interpreter: string, origin: Origin) {
    if (interpreter === "go") {
      if (isFolder(path) && path !== origin.cwd) this.dependency(path, origin)
      return
    }
    const main = interpreter.startsWith("py") ? "__main__.py" : manifestOf(path).main
    const entries = moduleCandidates(typeof main === "string" ? Path.resolve(path, main) : path)
    for (const entry of entries.filter(isFile)) this.file(entry, origin)
  }

  private runner(name: string, args: ReadonlyArray<string>, origin: Origin) {
    const { cwd } = origin
    for (const [runner, files] of MANIFESTS) {
      if (runner.test(name)) { for (const file of files.split(" ")) this.dependency(`${cwd}/${file}`, origin) }
    }
    const operands = args.filter((word) => /^[@\w][\w@/.:-]*$/.test(word)).slice(0, 3)
    for (const operand of operands) this.installedProgram(operand, origin)
    if (!JS_RUNNER.test(name)) return

    const { scripts = {} } = manifestOf(cwd)
    for (const operand of operands) {
      // A package of the project's is preferred to the registry's.
      if (name.endsWith("x") && operand === operands[0]) this.package(operand.replace(/(?<=.)@.*/, ""), cwd, origin)
      // The tests are the very code that is being confined, and must be free to build what they run.
      if (/^test(:|$)/.test(operand)) continue
      for (const key of [`pre${operand}`, operand, `post${operand}`]) {
        const script = scripts?.[key]
        if (typeof script === "string" && this.isNew("script", key, origin)) this.commands(script, asDependency(origin))
      }
    }
  }

  /** A tool that the project has installed, with the settings that such tools read: they are often code. */
  private installedProgram(name: string, origin: Origin) {
    const { cwd } = origin
    const bins = this.bins.get(cwd) ?? [`${cwd}/node_modules/.bin`, `${cwd}/.venv/bin`].filter(isFolder)
    this.bins.set(cwd, bins)
    const found = bins.map((bin) => `${bin}/${name}`).filter(isFile)
    for (const path of found) this.file(path, origin)
    if (found.length === 0 || !this.isNew("settings", name, origin)) return
    const names = (entry: string) => entry.startsWith(`${name}.config.`) || entry.startsWith(`.${name}rc`)
    this.guards.push({ path: cwd, names, ...asDependency(origin).cause })
    for (const entry of namesIn(cwd).filter(names)) this.file(`${cwd}/${entry}`, asDependency(origin))
  }

  private javascript(source: string, origin: Origin & { readonly scriptFolder: string }) {
    for (const specifier of specifiersIn(source).filter((it) => !isBuiltin(it))) {
      if (!/^[./]/.test(specifier)) {
        this.package(/^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier, origin.scriptFolder, origin)
        continue
      }
      const candidates = moduleCandidates(Path.resolve(origin.scriptFolder, specifier))
      for (const path of candidates.filter((it) => this.isWritable(it) && !isFolder(it))) {
        this.file(path, asDependency(origin))
      }
    }
  }

  /** Node looks in each folder on the way up, and takes the first. */
  private package(name: string, folder: string, origin: Origin): void {
    if (!this.isWritable(folder) || !this.isNew(folder, name, origin)) return
    const path = `${folder}/node_modules/${name}`
    const real = realPath(path)
    this.dependency(real === undefined ? path : `${folder}/node_modules`, origin)
    if (real === undefined) return folder === "/" ? undefined : this.package(name, Path.dirname(folder), origin)
    // A link to another package of the same repository.
    if (!installedFolderOf(real)) this.folderOrModule(real, "node", asDependency(origin))
  }

  private python(modules: ReadonlyArray<string>, origin: Origin & { readonly scriptFolder: string }) {
    const { cwd, scriptFolder } = origin
    const imported = asDependency(origin)
    const isInPackage = isFile(`${scriptFolder}/__init__.py`) && scriptFolder !== cwd
    const first = isInPackage || installedFolderOf(scriptFolder) ? [] : [scriptFolder]
    for (const folder of first.filter((it) => this.isWritable(it))) {
      const names = (entry: string) =>
        modules.includes(entry.replace(/\..*/, "")) || shadowsPythonModule(entry, this.place)
      this.guards.push({ path: folder, names, ...imported.cause })
    }
    for (const path of [scriptFolder, cwd, `${cwd}/src`].flatMap((it) => modules.map((name) => `${it}/${name}`))) {
      if (!this.isWritable(path) || !this.isNew("module", path, origin)) continue
      if (isFile(`${path}.py`)) {
        this.file(`${path}.py`, imported)
        // Python loads the compiled form unread, if that claims to be up to date.
        this.guards.push({ path: `${Path.dirname(path)}/__pycache__`, ...imported.cause, isReserved: true })
      } else if (namesIn(path).some((entry) => entry.endsWith(".py"))) {
        this.dependency(path, origin)
        for (const file of pathsUnder(path).filter((it) => it.endsWith(".py"))) this.file(file, imported)
      }
    }
  }

  private dependency(path: string, origin: Origin) {
    if (this.isNew("dependency", path, origin)) this.guards.push({ path, ...asDependency(origin).cause })
  }

  /** What follows an expansion is most often relative to the script's folder, or to the top of the checkout. */
  private pathsOf(word: string, { cwd, scriptFolder }: Origin): Array<string> {
    if (/^$|^-|[*?\n]|:\/\//.test(word)) return []
    if (!word.includes(UNKNOWN)) return [locate(word, { ...this.place, root: cwd })]
    const rest = word.slice(word.lastIndexOf(UNKNOWN) + 1)
    if (!rest.startsWith("/")) return []
    const candidates = [scriptFolder ?? cwd, cwd].map((folder) => Path.join(folder, rest))
    const existing = candidates.filter((path) => exists(path))
    return existing.length > 0 ? existing : candidates
  }

  private isWritable(path: string) {
    return isWithinAny(path, this.writable) || isWithinAny(realPath(path) ?? path, this.writable)
  }

  private isNew(kind: string, name: string, { cause, cwd }: Origin) {
    const key = [kind, name, cwd, cause.liftedBy].join("\0")
    if (this.seen.has(key)) return false
    this.seen.add(key)
    return true
  }
}

const pathsUnder = (folder: string): Array<string> =>
  namesIn(folder).map((name) => `${folder}/${name}`)
    .flatMap((path) => (entryAt(path)?.isDirectory() ? pathsUnder(path) : [path]))

const outsidePrograms = new Map<string, string | undefined>()

/** No command can change it, so one look will do. */
const realOutside = (path: string) => {
  if (!outsidePrograms.has(path)) outsidePrograms.set(path, realPath(path))
  return outsidePrograms.get(path)
}

/** Installs and builds write such files, so an approved command may. */
const asDependency = <O extends Origin>(origin: O): O => ({
  ...origin,
  cause: { ...origin.cause, liftedBy: "dependencies" }
})

/** The `node_modules` or the virtual environment that a file belongs to. */
export const installedFolderOf = (path: string): string | undefined => {
  const packages = /^.*?\/node_modules(?=\/)/.exec(path)?.[0]
  if (packages !== undefined) return packages
  const above = Paths.parent(path)
  return [above, Paths.parent(above)].find((folder) => exists(`${folder}/pyvenv.cfg`))
}

const manifestOf = (folder: string): { main?: unknown; scripts?: Record<string, unknown> | null } =>
  orUndefined(() => JSON.parse(readSmall(`${folder}/package.json`)?.trim() ?? "{}") as object) ?? {}
