/** The servers that are known by name, how each is found, and how settings add to them. */
import { type InfrastructureError, locateProgram, type Sandbox } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"

type Json = Readonly<Record<string, unknown>>

export interface ServerSettings {
  /** Runs in bash. */
  readonly command?: string
  readonly extensions?: ReadonlyArray<string>
  readonly languageId?: string
  /** The outermost folder with one of these files is the project's. A change to one of them restarts the server. */
  readonly projectFiles?: ReadonlyArray<string>
  readonly env?: Readonly<Record<string, string>>
  readonly initializationOptions?: Json
  /** What the server is told when it asks for its configuration. */
  readonly settings?: Json
  readonly disabled?: boolean
}

export interface Definition extends ServerSettings {
  readonly name: string
  readonly extensions: ReadonlyArray<string>
  readonly projectFiles: ReadonlyArray<string>
  /** It has no need to write, so a sandbox does not let it. */
  readonly onlyReads?: boolean
  /** It finds references only in the project of the file that it is asked about. */
  readonly seesOneProject?: boolean
  /** How to install it. */
  readonly advice?: string
  readonly find?: (place: Place) => Effect.Effect<Launch | undefined, InfrastructureError, Sandbox>
}

type Place = Pick<Parameters<typeof locateProgram>[0], "cwd" | "root">

export interface Launch {
  readonly argv: ReadonlyArray<string>
  readonly settings?: Json
}

const BUILT_IN: ReadonlyArray<Definition> = [
  {
    name: "typescript",
    extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
    projectFiles: ["tsconfig.json", "jsconfig.json", "package.json"],
    onlyReads: true,
    seesOneProject: true,
    // The first would download packages unasked. A syntax server answers while the project loads, and wrongly.
    initializationOptions: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: "never" } },
    settings: { typescript: { disableAutomaticTypeAcquisition: true } },
    advice: "Install TypeScript 7 (npm install --save-dev typescript), " +
      "or beside an earlier one: npm install --global typescript-language-server",
    find: Effect.fnUntraced(function*(place) {
      const tsc = yield* locateProgram({ ...place, names: ["tsc"], trial: ["--version"] })
      if (tsc && Number(/\d+/.exec(tsc.said)?.[0]) >= 7) return { argv: [tsc.path, "--lsp", "--stdio"] }
      const server = yield* locateProgram({ ...place, names: ["typescript-language-server"] })
      return server && { argv: [server.path, "--stdio"] }
    })
  },
  {
    name: "pyright",
    extensions: [".py", ".pyi"],
    projectFiles: ["pyrightconfig.json", "pyproject.toml", "setup.py", "setup.cfg"],
    onlyReads: true,
    advice: "Install it: npm install --global pyright",
    find: Effect.fnUntraced(function*(place) {
      const server = yield* locateProgram({ ...place, names: ["pyright-langserver", "basedpyright-langserver"] })
      const python = server && (yield* locateProgram({ ...place, names: ["python3", "python"] }))
      return server && { argv: [server.path, "--stdio"], settings: { python: { pythonPath: python?.path } } }
    })
  },
  {
    name: "gopls",
    extensions: [".go"],
    projectFiles: ["go.work", "go.mod"],
    initializationOptions: { pullDiagnostics: true },
    advice: "Install it, and put its folder on PATH: go install golang.org/x/tools/gopls@latest",
    find: (place) =>
      Effect.map(locateProgram({ ...place, names: ["gopls"], trial: ["version"] }), (it) => it && { argv: [it.path] })
  },
  {
    name: "rust-analyzer",
    extensions: [".rs"],
    projectFiles: ["Cargo.toml", "rust-project.json"],
    // Checks are asked for, so that it is known which files a result is about. Its own folder keeps it off cargo's lock.
    initializationOptions: { checkOnSave: false, cargo: { targetDir: true }, cachePriming: { enable: false } },
    // Where there is no network, as in a sandbox, cargo would go on trying before each answer.
    env: { CARGO_NET_RETRY: "0" },
    advice: "Install it: rustup component add rust-analyzer rust-src",
    find: (place) =>
      Effect.map(
        // rustup puts a proxy of this name on PATH whether or not the component is there.
        locateProgram({ ...place, names: ["rust-analyzer"], trial: ["--version"] }),
        (it) => it && { argv: [it.path] }
      )
  }
]

/** The user's own come first, so that one of them takes an extension over from a built-in. */
export const definitionsOf = (given: Readonly<Record<string, ServerSettings>>): ReadonlyArray<Definition> =>
  [...new Set([...Object.keys(given), ...BUILT_IN.map(({ name }) => name)])].map((name): Definition => {
    const [known, own] = [BUILT_IN.find((it) => it.name === name), given[name]]
    return {
      name,
      projectFiles: [],
      ...known,
      ...own,
      extensions: (own?.extensions ?? known?.extensions ?? []).map((it) => it.toLowerCase().replace(/^\*?\.?/, ".")),
      env: { ...known?.env, ...own?.env },
      initializationOptions: { ...known?.initializationOptions, ...own?.initializationOptions }
    }
  }).filter(({ disabled }) => !disabled)

export const serves = ({ extensions }: Definition, path: string): boolean =>
  extensions.some((extension) => path.toLowerCase().endsWith(extension))

/** Those that are not simply the extension. */
const LANGUAGE_IDS = Object.entries({
  typescript: ["ts", "mts", "cts"],
  typescriptreact: ["tsx"],
  javascript: ["js", "mjs", "cjs"],
  javascriptreact: ["jsx"],
  python: ["py", "pyi"],
  rust: ["rs"],
  c: ["h"],
  cpp: ["cc", "cxx", "hpp", "hh"],
  csharp: ["cs"],
  kotlin: ["kt", "kts"],
  ruby: ["rb"],
  shellscript: ["sh", "bash"]
})

export const languageOf = ({ languageId }: Definition, path: string): string => {
  const extension = Path.extname(path).slice(1).toLowerCase()
  return languageId ?? LANGUAGE_IDS.find(([, all]) => all.includes(extension))?.[0] ?? extension
}
