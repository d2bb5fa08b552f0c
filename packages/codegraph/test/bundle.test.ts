/** Follows "Bundling" in the README: its script and its list of packages are read from there. */
import { spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"

const PACKAGE = join(import.meta.dirname, "..")
const [, section] = Fs.readFileSync(join(PACKAGE, "README.md"), "utf8").split("## Bundling")
const [recipe, install, commonJsLines] = Array.from(section.matchAll(/```\w+\n([^]*?)```/g), ([, code]) => code)
const needed = Array.from(install.matchAll(/ (\S+)@(\S+)/g), ([, name, version]) => ({ name, version }))

const MAIN = `import { openGraph, outlineOf } from "@mortise/codegraph"
const graph = openGraph({ root: "project", home: "home", workers: 1 })
const queries = {
  callers: async () => (await graph.callers("f")).items.map(({ caller }) => caller.id).sort(),
  outline: () => outlineOf("a.py", "def f(): ..."),
  structure: () => graph.structure({ pattern: "f()", language: "python" }),
  architecture: () => graph.architecture(),
  review: () => graph.review([{ path: "a.py", before: "def e(): ..." }])
}
queries[process.argv[2]]()
  .catch(({ message, reason }) => ({ reason, message }))
  .then((answer) => console.log(JSON.stringify(answer)))
  .finally(graph.close)`

const PROJECT = {
  "a.py": "def f(): ...\ndef g(): f()\n",
  "latin.py": Buffer.from(
    "# Un café très sucré, s'il vous plaît, à côté de l'hôtel.\nfrom a import f\nf()\n",
    "latin1"
  ),
  "b.ts": "export function h() { h() }\n",
  "tsconfig.json": "{ /* none */ }"
}
const CALLERS = ["a.py#g", "latin.py"]

const base = Fs.realpathSync(Fs.mkdtempSync(join(tmpdir(), "mortise-bundle-")))
afterAll(() => Fs.rmSync(base, { recursive: true }))

const folderWith = (files, packages) => {
  const folder = Fs.mkdtempSync(join(base, "x"))
  const place = (path) => (Fs.mkdirSync(dirname(join(folder, path)), { recursive: true }), join(folder, path))
  for (const [path, content] of Object.entries(files)) Fs.writeFileSync(place(path), content)
  for (const [name, from] of Object.entries(packages)) Fs.symlinkSync(from, place(`node_modules/${name}`))
  return folder
}

/** Without NODE_PATH, through which a package manager would lend the bundle all of this workspace. */
const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: {} })

const installed = (name) =>
  [PACKAGE, join(PACKAGE, "../text")].map((folder) => join(folder, "node_modules", name)).find(Fs.existsSync)

const bundle = (script) => {
  const packages = { "@mortise/codegraph": PACKAGE, esbuild: installed("esbuild") }
  const folder = folderWith({ "build.mjs": script, "main.js": MAIN }, packages)
  expect(node(folder, "build.mjs").status).toBe(0)
  return join(folder, "out")
}

/** The bundle on a machine that has only what the README lists. */
const deploy = (out, manifest = { type: "module" }) => {
  const files = Object.fromEntries(Object.entries(PROJECT).map(([path, content]) => [`project/${path}`, content]))
  const packages = Object.fromEntries(needed.map(({ name }) => [name, installed(name)]))
  const folder = folderWith({ ...files, "package.json": JSON.stringify(manifest) }, packages)
  Fs.cpSync(out, join(folder, "out"), { recursive: true })
  const ask = (query = "callers") => {
    const { stderr, stdout } = node(folder, "out/main.js", query)
    return { answer: stdout && JSON.parse(stdout), stderr }
  }
  const without = (path, body) => {
    Fs.renameSync(join(folder, path), join(folder, "away"))
    body()
    Fs.renameSync(join(folder, "away"), join(folder, path))
  }
  return { ask, folder, without }
}

it("lists the versions that the graph is tested with", () => {
  expect(needed).toHaveLength(4)
  for (const { name, version } of needed) {
    const actual = JSON.parse(Fs.readFileSync(join(installed(name), "package.json"), "utf8")).version
    expect(`${actual}.`.startsWith(`${version}.`), `${name} ${actual}`).toBe(true)
  }
})

describe("as a module", { timeout: 120_000 }, () => {
  let out
  beforeAll(() => void (out = bundle(recipe)), 120_000)
  const failure = (part) => ({ reason: "installation", message: expect.stringContaining(part) })

  it("answers, with its worker", () => expect(deploy(out).ask()).toEqual({ answer: CALLERS, stderr: "" }))

  it.each([
    ["out/grammars/tree-sitter-python.wasm", "cannot load its python grammar"],
    ["node_modules/web-tree-sitter", "cannot load its parser"],
    ["node_modules/libsql", "cannot load its database"]
  ])("fails without %s, and is right once that is back", (path, message) => {
    const { ask, without } = deploy(out)
    without(path, () => expect(ask().answer).toEqual(failure(message)))
    expect(ask().answer).toEqual(CALLERS)
  })

  it("fails for a file that is not in UTF-8 without the packages that decode it", () => {
    const { ask, without } = deploy(out)
    for (const name of ["jschardet", "@exodus/bytes"]) {
      without(`node_modules/${name}`, () => expect(ask().answer.message).toContain(`Cannot find module '${name}`))
    }
    expect(ask().answer).toEqual(CALLERS)
  })

  it("fails in every query that has to parse, and keeps the index that it had", () => {
    const { ask, folder, without } = deploy(out)
    expect(ask().answer).toEqual(CALLERS)
    Fs.appendFileSync(join(folder, "project/a.py"), "def k(): f()\n")
    without("out/grammars", () => {
      for (const query of ["callers", "outline", "structure", "architecture", "review"]) {
        expect({ query, ...ask(query).answer }).toEqual({ query, ...failure("grammar") })
      }
    })
    expect(ask().answer).toEqual(["a.py#g", "a.py#k", "latin.py"])
  })

  it("gives the whole answer without its worker, and says that it is missing", () => {
    const { ask, folder } = deploy(out)
    Fs.rmSync(join(folder, "out/graphWorker.js"))
    // Enough files that the worker is asked for some.
    for (let n = 0; n < 20; n++) Fs.writeFileSync(join(folder, `project/m${n}.py`), "x = 1\n")
    expect(ask()).toEqual({ answer: CALLERS, stderr: expect.stringMatching(/worker .* failed.*graphWorker\.js/) })
  })
})

describe("as CommonJS", { timeout: 120_000 }, () => {
  it("answers", () => {
    const out = bundle(recipe.replace('  format: "esm",\n', commonJsLines))
    expect(deploy(out, {}).ask()).toEqual({ answer: CALLERS, stderr: "" })
  })

  it("names the cause if the build leaves import.meta.url undefined", () => {
    const out = bundle(recipe.replace('"esm"', '"cjs"'))
    expect(deploy(out, {}).ask().stderr).toContain("import.meta.url is not defined")
  })
})
