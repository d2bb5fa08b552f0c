/** Writes out the names of the global types in the installed TypeScript's libraries. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"

// The libraries come with the compiler's build for this platform.
const fromTypeScript = createRequire(createRequire(import.meta.url).resolve("typescript/package.json"))
const compiler = fromTypeScript.resolve(`@typescript/typescript-${process.platform}-${process.arch}/package.json`)
const folder = join(dirname(compiler), "lib")

const names = new Set()
for (const file of readdirSync(folder).filter((name) => /^lib\..*\.d\.ts$/.test(name))) {
  const text = readFileSync(join(folder, file), "utf8")
  for (const [, name] of text.matchAll(/^(?:declare )?(?:interface|type|class) (\w+)/gm)) names.add(name)
}
if (!names.has("AddEventListenerOptions")) throw new Error(`${folder} does not hold TypeScript's libraries.`)
writeFileSync(
  new URL("../dist/languages/typescript/libraryTypes.js", import.meta.url),
  `export const LIBRARY_TYPES = " ${[...names].toSorted((a, b) => (a < b ? -1 : 1)).join(" ")} "\n`
)
