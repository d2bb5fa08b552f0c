/** The default back end: web-tree-sitter. */
import { readFile } from "node:fs/promises"
import { createRequire } from "node:module"
import type * as TreeSitter from "web-tree-sitter"
import type { Tree } from "web-tree-sitter"
import { notInstalled } from "../../model/GraphError.ts"
import {
  changedSpan,
  copyTree,
  type Cursor,
  type Grammar,
  kindOf,
  type Parse,
  PARSE_TIMEOUT_MS,
  type Span
} from "./Parser.ts"

/** A copy of our own. The library ignores the options of a second `init`, and an embedder may have made the first. */
const privateCopy = (modules: NodeJS.Require) => {
  const path = modules.resolve("web-tree-sitter")
  const shared = modules.cache[path]
  delete modules.cache[path]
  try {
    return modules(path) as typeof TreeSitter
  } finally {
    if (shared) modules.cache[path] = shared
    else delete modules.cache[path]
  }
}

const startLibrary = async () => {
  const library = privateCopy(createRequire(import.meta.url))
  // Emscripten adds the module's exports to the options that it is given.
  const runtime: Record<string, unknown> = {}
  await library.Parser.init(runtime)
  return { library, runtime }
}

let started: ReturnType<typeof startLibrary> | undefined

/** The one copy of a text that literals also are. A `switch` then compares addresses, and not characters. */
const interned = (text: string): string => Object.keys({ [text]: 0 })[0] ?? text

export const loadWasm = async (grammar: Grammar): Promise<Parse> => {
  started ??= startLibrary().catch((error: unknown) => {
    started = undefined
    throw notInstalled("its parser, web-tree-sitter", error)
  })
  const { library: { Edit, Language, Parser }, runtime } = await started
  const language = await Language.load(await readFile(grammar.wasm))
  const parser = new Parser().setLanguage(language)
  const kinds = Array.from(
    { length: language.nodeTypeCount },
    (_, id) => kindOf(grammar, interned(language.types[id] ?? ""), language.nodeTypeIsNamed(id))
  )
  const fields = language.fields.map((name) => interned(name ?? ""))
  const error = kindOf(grammar, "ERROR", true)

  // The library's cursor copies itself into and out of the module's memory around every call, which takes three quarters
  // of a walk. It stays valid there from one call to the next, so the walk calls the exports themselves.
  const raw = (name: string) => runtime[`_ts_tree_cursor_${name}_wasm`] as (tree: number) => number
  const [typeId, fieldId, start, end] = [
    raw("current_node_type_id"),
    raw("current_field_id"),
    raw("start_index"),
    raw("end_index")
  ]
  const [down, next, up, free] = [raw("goto_first_child"), raw("goto_next_sibling"), raw("goto_parent"), raw("delete")]
  let address = 0
  const cursor: Cursor = {
    kind: () => kinds[typeId(address)] ?? error,
    field: () => fields[fieldId(address)] ?? "",
    start: () => start(address),
    end: () => end(address),
    down: () => down(address) === 1,
    next: () => next(address) === 1,
    up: () => void up(address)
  }

  const parse = (text: string, old?: Tree) => {
    const deadline = Date.now() + PARSE_TIMEOUT_MS
    const tree = parser.parse(text, old, { progressCallback: () => Date.now() > deadline })
    if (!tree) parser.reset()
    return tree
  }

  const copy = (tree: Tree, text: string, line: number, only?: Span) => {
    const root = tree.rootNode
    address = (tree as unknown as { readonly 0: number })[0]
    // Asking the root for anything leaves it in the transfer buffer, where a new cursor looks for its node.
    const { hasError } = root
    raw("new")(address)
    try {
      return copyTree(cursor, text, hasError, line, only)
    } finally {
      free(address)
    }
  }

  const whole: Parse = (text, line = 1) => {
    const tree = parse(text)
    try {
      return tree ? copy(tree, text, line) : undefined
    } finally {
      tree?.delete()
    }
  }

  let kept: { readonly text: string; readonly tree: Tree | null } | undefined
  const difference: NonNullable<Parse["difference"]> = (before, after) => {
    const last = kept
    kept = undefined
    if (last?.text !== before) last?.tree?.delete()
    const old = last?.text === before ? last.tree : parse(before)
    if (!old) return undefined
    const edited = old.copy()
    try {
      const growth = after.length - before.length
      let [start, end] = changedSpan(before, after)
      edited.edit(new Edit(editOf(before, after, start, end - growth, end)))
      const tree = parse(after, edited)
      kept = { text: after, tree }
      if (!tree || old.rootNode.hasError || tree.rootNode.hasError) return undefined
      // An edit can change how text far from it is read, as the opening of a comment does.
      for (const { endIndex, startIndex } of edited.getChangedRanges(tree)) {
        start = Math.min(start, startIndex)
        end = Math.max(end, endIndex)
      }
      return [copy(old, before, 1, [start, end - growth]), copy(tree, after, 1, [start, end])]
    } finally {
      edited.delete()
      old.delete()
    }
  }

  return Object.assign(whole, { difference })
}

const editOf = (before: string, after: string, startIndex: number, oldEndIndex: number, newEndIndex: number) => {
  const pointAt = (text: string, index: number) => {
    const lines = text.slice(0, index).split("\n")
    return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 }
  }
  return {
    startIndex,
    oldEndIndex,
    newEndIndex,
    startPosition: pointAt(before, startIndex),
    oldEndPosition: pointAt(before, oldEndIndex),
    newEndPosition: pointAt(after, newEndIndex)
  }
}
