/** A project's source files in memory, with their graph, and seeded choices among its symbols. */
import { openGraph } from "@mortise/codegraph"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"

/** @typedef {import("@mortise/codegraph").GraphSymbol} GraphSymbol */
/** @typedef {Record<string, string | undefined>} Edit New texts by path. Undefined deletes the file. */

/** @param {string} root */
export const loadProject = async (root) => {
  const files = Object.fromEntries(
    readdirSync(root, { recursive: true, encoding: "utf8" }).toSorted()
      .filter((path) => /\.(ts|py|go)$|(^|\/)(go\.mod|(package|tsconfig)\.json|pyproject\.toml)$/.test(path))
      .map((path) => [path, readFileSync(join(root, path), "utf8")])
  )
  const graph = openGraph({ files })
  let json = ""
  await graph.export("json", (text) => (json += text))
  /** @type {Array<GraphSymbol>} */
  const symbols = JSON.parse(json).symbols

  const put = (/** @type {Edit} */ edit) => {
    for (const [path, text] of Object.entries(edit)) {
      if (text === undefined) delete files[path]
      else files[path] = text
    }
  }
  /**
   * Makes an edit, asks about it, and takes it back.
   * @template A
   * @param {Edit} edit
   * @param {(changes: Array<import("@mortise/codegraph").FileChange>) => Promise<A>} ask
   */
  const trying = async (edit, ask) => {
    const changes = Object.keys(edit).map((path) => ({ path, before: files[path] }))
    put(edit)
    const answer = await ask(changes)
    await graph.refresh()
    put(Object.fromEntries(changes.map(({ before, path }) => [path, before])))
    await graph.refresh()
    return answer
  }
  const linesOf = (/** @type {GraphSymbol} */ { file }) => (files[file] ?? "").split("\n")
  return { files, graph, linesOf, review: graph.review, symbols, trying }
}

/**
 * The same order on every run.
 * @template A
 * @param {ReadonlyArray<A>} items
 */
export const shuffled = (items, seed = 1) =>
  items.map((item) => ({ item, rank: seed = seed * 48_271 % 2_147_483_647 }))
    .toSorted((a, b) => a.rank - b.rank).map(({ item }) => item)

export const percent = (/** @type {number} */ part, /** @type {number} */ whole) =>
  `${part} of ${whole} (${(100 * part / whole).toFixed(1)}%)`
