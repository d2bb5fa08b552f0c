/** The default back end: web-tree-sitter. */
import { readFile } from "node:fs/promises"
import { Language, Parser } from "web-tree-sitter"
import { copyTree, type Cursor, type Grammar, kindOf, type Parse, PARSE_TIMEOUT_MS } from "./Parser.ts"

/** Emscripten adds the module's exports to the options that it is given. */
const runtime: Record<string, unknown> = {}
let ready: Promise<void> | undefined

export const loadWasm = async (grammar: Grammar): Promise<Parse> => {
  await (ready ??= Parser.init(runtime))
  const language = await Language.load(await readFile(grammar.wasm))
  const parser = new Parser().setLanguage(language)
  const kinds = Array.from(
    { length: language.nodeTypeCount },
    (_, id) => kindOf(grammar, language.types[id] ?? "", language.nodeTypeIsNamed(id))
  )
  const fields = language.fields.map((name) => name ?? "")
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

  return (text, line = 1) => {
    const deadline = Date.now() + PARSE_TIMEOUT_MS
    const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline })
    if (!tree) {
      parser.reset()
      return undefined
    }
    const root = tree.rootNode
    address = (tree as unknown as { readonly 0: number })[0]
    // Asking the root for anything leaves it in the transfer buffer, where a new cursor looks for its node.
    const { hasError } = root
    raw("new")(address)
    try {
      return copyTree(cursor, text, hasError, line)
    } finally {
      free(address)
      tree.delete()
    }
  }
}
