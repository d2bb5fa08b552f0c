/** Packs every library, lints the tarballs, installs them with npm outside the workspace, and uses them there. */
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core"
import { execFile } from "node:child_process"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import * as Path from "node:path"
import { promisify } from "node:util"
import { publint } from "publint"
import { formatMessage } from "publint/utils"
import { libraries, manifestOf, packLibraries, root } from "./libraries.js"

const work = Fs.mkdtempSync(Path.join(tmpdir(), "mortise-packages-"))
process.on("exit", () => Fs.rmSync(work, { recursive: true, force: true }))
const tarballs = packLibraries(Path.join(work, "packed"))

/** @type {(cwd: string, command: ReadonlyArray<string>, env?: object) => Promise<unknown>} */
const run = (cwd, [program = "", ...args], env) =>
  promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`)
  })

/** @type {(name: string, packages: ReadonlyArray<string>) => Promise<string>} */
const install = async (name, packages) => {
  const folder = Path.join(work, name)
  Fs.mkdirSync(folder)
  Fs.writeFileSync(Path.join(folder, "package.json"), JSON.stringify({ name, private: true, type: "module" }))
  await run(folder, ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages])
  return folder
}

const lintTarballs = async () => {
  /** @type {Array<string>} */
  const problems = []
  for (const [name, file] of tarballs) {
    const bytes = new Uint8Array(Fs.readFileSync(file))
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: "warning" })
    const unpacked = createPackageFromTarballData(bytes)
    const types = await checkPackage(unpacked)
    const found = [
      ...messages.map((message) => formatMessage(message, pkg)),
      ...["README.md", "LICENSE"].filter((each) => !unpacked.fileExists(`/node_modules/${name}/${each}`))
        .map((each) => `it has no ${each}`),
      ...types.types ? types.problems.filter(concernsModules).map((each) => JSON.stringify(each)) : ["it has no types"]
    ]
    problems.push(...found.map((problem) => `${name}: ${problem}`))
    // The checks hold this thread, and the installs need it between their steps.
    await new Promise(setImmediate)
  }
  if (problems.length > 0) throw new Error(problems.join("\n"))
}

/**
 * The packages are ES modules with `exports`, and promise nothing to resolvers that know neither.
 * @param {import("@arethetypeswrong/core").Problem} problem
 */
const concernsModules = (problem) =>
  !("resolutionKind" in problem && ["node10", "node16-cjs"].includes(problem.resolutionKind)) &&
  !("resolutionOption" in problem && problem.resolutionOption === "node10")

const examples = Path.join(root, "examples")
const compatibility = Path.join(root, "compatibility")

/**
 * What a project needs besides Mortise, in the versions that the workspace has locked. npm brings Effect by itself, as a peer.
 * @param {string} project
 */
const lockedDependencies = (project) =>
  [...Object.keys(manifestOf(project).dependencies ?? {}), "@types/node"]
    .filter((name) => !tarballs.has(name) && name !== "effect")
    .map((name) => `${name}@${manifestOf(Path.join(project, "node_modules", name)).version}`)

const useExamples = async () => {
  const others = [...new Set([examples, compatibility].flatMap(lockedDependencies))]
  const folder = await install("outside", [...tarballs.values(), ...others])
  const installed = Object.keys(JSON.parse(Fs.readFileSync(Path.join(folder, "package-lock.json"), "utf8")).packages)
  const copies = installed.filter((path) => /.\/node_modules\/(effect|@mortise\/[^/]+)$/.test(path))
  if (copies.length > 0) throw new Error(`npm installed second copies: ${copies.join(", ")}.`)

  Fs.cpSync(examples, folder, {
    recursive: true,
    filter: (path) => !/^(node_modules|dist|test|package\.json)$/.test(Path.relative(examples, path))
  })
  Fs.copyFileSync(Path.join(root, "tsconfig.base.json"), Path.join(work, "tsconfig.base.json"))
  const imports = libraries.flatMap(({ entries }) => entries.map(({ specifier }) => `import "${specifier}"\n`)).join("")
  for (const file of ["entries.ts", "entries.mjs"]) Fs.writeFileSync(Path.join(folder, file), imports)
  const pages = [...libraries.map(({ folder }) => Path.join(folder, "README.md")), Path.join(root, "docs/sdk.md")]
  pages.flatMap((page) => [...Fs.readFileSync(page, "utf8").matchAll(/^```ts\n([^]*?)^```/gm)])
    .forEach(([, code = ""], index) => Fs.writeFileSync(Path.join(folder, `snippet${index}.ts`), code))

  await checkTypes(folder)
  await run(folder, [process.execPath, "entries.mjs"])
  await run(root, [process.execPath, "node_modules/vitest/vitest.mjs", "run", "examples/test"], {
    MORTISE_EXAMPLES: folder
  })
  await useReleasedPrograms(folder)
}

/** @param {string} project It has the libraries installed. */
const useReleasedPrograms = async (project) => {
  const copy = Path.join(project, "compatibility")
  for (const name of ["0.1", "tsconfig.json"]) {
    Fs.cpSync(Path.join(compatibility, name), Path.join(copy, name), { recursive: true })
  }
  Fs.copyFileSync(Path.join(root, "tsconfig.base.json"), Path.join(project, "tsconfig.base.json"))
  await run(root, [process.execPath, "node_modules/vitest/vitest.mjs", "run", "--root", "compatibility"], {
    MORTISE_COMPATIBILITY: copy
  })
}

/**
 * Declaration files are checked too, which shows a type that comes from a package that users do not get.
 * @param {string} folder
 */
const checkTypes = (folder) =>
  run(folder, [process.execPath, Path.join(root, "node_modules/typescript/bin/tsc"), "--skipLibCheck", "false"])
    .catch((/** @type {Error} */ error) => {
      const all = error.message.split("\n").filter((line) => line.includes("error TS"))
      const ours = all.filter((line) => !/^node_modules\/(?!@mortise\/)/.test(line))
      if (all.length === 0 || ours.length > 0) throw new Error(ours.join("\n") || error.message)
    })

const useGraphAlone = async () => {
  const folder = await install("alone", ["@mortise/text", "@mortise/codegraph"].map((name) => tarballs.get(name) ?? ""))
  if (Fs.existsSync(Path.join(folder, "node_modules/effect"))) throw new Error("The code graph brought Effect with it.")
  Fs.writeFileSync(Path.join(folder, "a.py"), "def f(): ...\ndef g(): f()\n")
  const program = `
    import { strictEqual, throws } from "node:assert"
    import { openGraph } from "@mortise/codegraph"
    const graph = openGraph({ root: ".", workers: 1 })
    strictEqual((await graph.callers("f")).items[0].caller.id, "a.py#g")
    await graph.close()
    throws(() => openGraph({ backend: "native" }), /needs the tree-sitter package/)`
  await run(folder, [process.execPath, "--input-type=module", "-e", program], { MORTISE_HOME: Path.join(work, "home") })
}

const failures = (await Promise.allSettled([useExamples(), useGraphAlone(), lintTarballs()]))
  .flatMap((outcome) => outcome.status === "rejected" ? [String(outcome.reason)] : [])
if (failures.length > 0) {
  console.error(failures.join("\n\n"))
  process.exit(1)
}
console.log(
  `${tarballs.size} packages are well formed, install from their tarballs, and run the examples and the released programs.`
)
