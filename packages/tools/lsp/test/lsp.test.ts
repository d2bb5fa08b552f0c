import { call, hasBubblewrap, start } from "#sdk/fixture.ts"
import { fromRoot, launcher, processesIn, works } from "#sdk/programs.ts"
import { scriptedModel } from "@mortise/testing"
import * as Fs from "node:fs"
import { expect, it } from "vitest"

const bin = (name) => launcher(fromRoot(`packages/tools/lsp/node_modules/.bin/${name}`))

const typescript = {
  library: ["src/saw.ts", "/** Cuts a board. */\nexport function cut(length: number) { return length }\n"],
  user: [
    "src/main.ts",
    'import { cut } from "./saw"\r\nexport const pair = ["🪚🪚", cut(1)]\r\nexport const old: string = 1\r\n'
  ],
  change: ["length: number", "length: string"],
  error: /not assignable to parameter of type 'string'/
}
const tsc = { "node_modules/.bin/tsc": launcher(fromRoot("node_modules/.bin/tsc")) }
const tsconfig = { "tsconfig.json": '{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] } }' }
const compiler = Fs.realpathSync(
  `${Fs.realpathSync(fromRoot("packages/tools/lsp/node_modules/@typescript/typescript6"))}/../old`
)

/** In each, the user's file has CRLF, an old error, and a call of `cut` after astral characters. */
const SERVERS = [
  {
    name: "tsc --lsp",
    ...typescript,
    files: { ...tsconfig, ...tsc }
  },
  {
    name: "typescript-language-server",
    ...typescript,
    files: {
      ...tsconfig,
      "node_modules/typescript": { symlink: compiler },
      "node_modules/.bin/tsc": bin("tsc6"),
      "node_modules/.bin/typescript-language-server": bin("typescript-language-server")
    }
  },
  {
    name: "pyright",
    files: { ".venv/bin/pyright-langserver": bin("pyright-langserver") },
    library: ["saw.py", 'def cut(length: int):\n    """Cuts a board."""\n    return length\n'],
    user: ["main.py", '\ufefffrom saw import cut\r\npair = ["🪚🪚", cut(1)]\r\nold: str = 1\r\n'],
    change: ["length: int", "length: str"],
    error: /cannot be assigned to parameter "length"/
  },
  {
    name: "gopls",
    isMissing: !works("gopls", "version"),
    files: { "go/go.mod": "module shop\n\ngo 1.21\n" },
    library: ["go/saw.go", "package shop\n\n// Cuts a board.\nfunc cut(length int) any { return length }\n"],
    user: ["go/main.go", 'package shop\r\nvar Pair = []any{"🪚🪚", cut(1)}\r\nvar Old string = 1\r\n'],
    change: ["length int", "length string"],
    error: /as string value in argument to cut/
  },
  {
    name: "rust-analyzer",
    isMissing: !works("rust-analyzer", "--version"),
    // Reading the standard library would take most of the time.
    settings: { "rust-analyzer": { initializationOptions: { cargo: { sysroot: null } } } },
    files: { "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n' },
    library: ["src/saw.rs", "/// Cuts a board.\npub fn cut(length: u8) { let _ = length; }\n"],
    user: [
      "src/lib.rs",
      'mod saw;\r\npub fn pair() { let _ = ("🪚🪚", saw::cut(1)); }\r\npub fn old() -> bool { 1 }\r\n'
    ],
    change: ["length: u8", "length: char"],
    error: /expected `char`/
  }
]

for (
  const { change, error, files, isMissing, library: [library, source], name, settings, user: [user, text] } of SERVERS
) {
  it.skipIf(isMissing)(`${name} answers about the files as they are now`, async () => {
    const edit = call("edit_file", { path: library, old_string: change[0], new_string: change[1] })
    const model = scriptedModel([call("read_file", { path: library }), edit, { text: "Done." }])
    const agent = await start(
      { ...files, [library]: source, [user]: text },
      {
        model: model.layer,
        env: process.env,
        sandbox: { mode: hasBubblewrap ? "on" : "off" },
        lsp: { feedbackMs: 30_000, servers: settings }
      }
    )
    const lsp = (action, args) => agent.output("lsp", { action, ...args })
    const line = text.split("\r\n")[1]
    const use = { path: user, line: 2, character: line.indexOf("cut") + 1 }
    const defined = source.split("\n").findIndex((it) => it.includes("cut("))
    const definition = `${library}:${defined + 1}:${source.split("\n")[defined].indexOf("cut") + 1}`

    expect(await lsp("diagnostics")).toMatch(new RegExp(`^1 error in 2 files checked.\n${user}:3:`))
    expect(await lsp("hover", use)).toContain("Cuts a board.")
    expect(await lsp("definition", { path: user, line: 2, query: "cut" })).toContain(`${definition}  `)
    expect(await lsp("references", { path: library, query: "cut" })).toContain(`${user}:2:${use.character}  ${line}`)
    expect(await lsp("references", { path: library, query: "board" })).toContain("Nothing found")
    expect(await lsp("symbols", { path: library })).toContain(`${definition.slice(library.length + 1)} function cut`)
    expect(await lsp("symbols", { query: "cut" })).toMatch(new RegExp(`^${library}:\\d+:\\d+ function cut`))

    await agent.run("Change it.")
    const edited = model.requests[2].messages.at(-1).content
    expect(edited).toContain(`New errors from the language server:\n${user}:2:${use.character + 4} error: `)
    expect(edited).toMatch(error)
    expect(edited).not.toContain(`${user}:3:`)
    expect(await lsp("diagnostics", { path: user })).toMatch(error)

    await agent.undo()
    expect(await lsp("diagnostics", { path: user })).toMatch(/^1 error in 1 file/)
    await agent.output("bash", { command: `mv ${library} kept` })
    expect(await lsp("diagnostics", { path: user })).toMatch(new RegExp(`${user}:[12]:\\d+ error`))
    await agent.output("bash", { command: `mv kept ${library}` })
    expect(await lsp("diagnostics", { path: user })).toMatch(/^1 error in 1 file/)

    await agent.close()
    expect(processesIn(agent.root)).toEqual([])
  }, 120_000)
}

it("finds a name past its mentions in text, and its references in the other projects of a monorepo", async () => {
  const { output } = await start({
    ...tsc,
    "a/tsconfig.json": tsconfig["tsconfig.json"],
    "a/saw.ts": '/*\nfunction $cut\n*/\nexport const help = "function $cut"\nexport const $cut = () => 1\n',
    "b/tsconfig.json": tsconfig["tsconfig.json"],
    "b/main.ts": 'import * as saw from "../a/saw"\nsaw.$cut()\n',
    "a/dist/saw.d.ts": "export declare const $cut: () => number\n",
    ".gitignore": "dist\n",
    "c/tsconfig.json": tsconfig["tsconfig.json"],
    "c/built.ts": 'import * as saw from "../a/dist/saw"\nsaw.$cut()\n',
    "c/other.ts": "export const $cut = 2\n"
  })
  expect(await output("lsp", { action: "references", path: "a/saw.ts", query: "$cut" }))
    .toBe("a/saw.ts:5:14  export const $cut = () => 1\nb/main.ts:2:5  saw.$cut()\nc/built.ts:2:5  saw.$cut()")
})
