/** Runs an extension's file, in TypeScript or JavaScript, with Mortise's own packages in reach. */
import { TextFormat } from "@mortise/core"
import * as Fs from "node:fs"
import { createRequire } from "node:module"
import * as Path from "node:path"
import type * as Provided from "./providedModules.ts"

/**
 * The command has these in a bundle of their own. Whole modules of Effect would otherwise be in the chunk that every
 * start loads. The two copies of Effect work together, since they know their values by name.
 */
const provided = () => (createRequire(import.meta.url)("./providedModules.js") as typeof Provided).providedModules

/** Getters, so that an extension which imports none of them does not wait for them. */
const virtualModules = {
  get "effect"() {
    return provided()["effect"]
  },
  get "@mortise/core"() {
    return provided()["@mortise/core"]
  },
  get "@mortise/sdk"() {
    return provided()["@mortise/sdk"]
  }
}

/** Settings are read more than once in a process, and a file's top level should run once for each version of it. */
const imported = new Map<string, { readonly source: string; readonly exported: Promise<unknown> }>()

/** Gives its default export. */
export const importExtension = async (file: string, home: string): Promise<unknown> => {
  if (!Fs.statSync(file).isFile()) throw new Error("It is not a file.")
  const source = TextFormat.decode(Fs.readFileSync(file))?.text
  if (source === undefined) throw new Error("It is not text.")
  const known = imported.get(file)
  if (known?.source === source) return known.exported
  const exported = evaluate(source, Fs.realpathSync(file), home)
  imported.set(file, { source, exported })
  return exported
}

const evaluate = async (source: string, filename: string, home: string) => {
  const { createJiti } = await import("jiti")
  const jiti = createJiti(filename, {
    virtualModules,
    // What lies there is run, so it must be out of commands' reach. The default is in the project or the temporary folder.
    fsCache: Path.join(home, "compiled-extensions"),
    moduleCache: false,
    interopDefault: false
  })
  // Node's own loader would not know the provided modules.
  const exports = await jiti.evalModule(source, { filename, async: true, forceTranspile: true })
  return Object.hasOwn(Object(exports), "default") ? (exports as { readonly default: unknown }).default : exports
}
