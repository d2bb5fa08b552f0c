/** What the Explorer shows, each screen as one answer, all of it read from one state of the files. */
import type { GraphError, GraphSymbol } from "@mortise/codegraph"
import type { CodeGraphService } from "@mortise/codegraph/effect"
import { Graphs } from "@mortise/tools-code"
import { Effect } from "effect"
import { readSource } from "./readSource.ts"
import { asProblem } from "./refusals.ts"
import type * as E from "./schemas/explorer.ts"

const MAX_ATTEMPTS = 4
const MAX_ITEMS = 1000
const MAX_CANDIDATES = 200
const MAX_SIMILAR = 12

/** Asks again if a file was edited meanwhile. Files that never rest get the last attempt. */
export const steadily = Effect.fnUntraced(
  function*<A, R>(ask: (graph: CodeGraphService, revision: string) => Effect.Effect<A, GraphError, R>) {
    const graph = yield* (yield* Graphs).current
    let revision = yield* graph.revision()
    for (let attempt = 1;; attempt++) {
      const answer = yield* ask(graph, revision)
      const after = yield* graph.revision()
      if (after === revision || attempt === MAX_ATTEMPTS) return answer
      revision = after
    }
  },
  asProblem
)

const cut = <A>(all: ReadonlyArray<A>, limit: number) => ({ items: all.slice(0, limit), total: all.length })

const outlineOf = (graph: CodeGraphService, path: string) => Effect.orElseSucceed(graph.outline(path), () => [])

/** What a symbol that has gone may have become: one of its name elsewhere, or another beside where it was. */
const successors = Effect.fnUntraced(function*(graph: CodeGraphService, file: string, label: string) {
  const plain = label.replace(/~\d+/g, "")
  const name = plain.slice(plain.lastIndexOf(".") + 1)
  const { items } = yield* graph.search(name, { limit: MAX_CANDIDATES, refresh: false })
  const holder = `${file}#${plain.slice(0, -name.length)}`
  const isBeside = ({ id }: GraphSymbol) => id.startsWith(holder) && !id.slice(holder.length).includes(".")
  const ranked = [
    ...items.filter(({ id }) => id.endsWith(`#${plain}`)),
    ...items.filter((each) => each.name === name),
    ...(yield* outlineOf(graph, file)).filter(isBeside),
    ...items.slice(0, MAX_SIMILAR)
  ]
  return [...new Map(ranked.map((each) => [each.id, each])).values()]
})

const find = Effect.fnUntraced(function*(graph: CodeGraphService, reference: string) {
  const found = yield* graph.node(reference, { limit: 1, refresh: false }).pipe(
    Effect.map(({ symbol }) => symbol),
    Effect.catchIf(({ reason }) => reason === "unknown" || reason === "ambiguous", Effect.succeed)
  )
  const [, file, label] = /^(.+?\.\w+)#(.+)$/.exec(reference) ?? []
  if (file !== undefined && label !== undefined) {
    // The graph would make do with a method or a local of that name, which is another symbol.
    if ("id" in found && found.id === reference) return found
    return { reason: "gone" as const, candidates: cut(yield* successors(graph, file, label), MAX_CANDIDATES) }
  }
  if ("id" in found) return found
  if (found.reason === "ambiguous") return { reason: found.reason, candidates: cut(found.candidates, MAX_CANDIDATES) }
  // A file that has moved is found by its name.
  const words = reference.replace(/:\d+(:\d+)?$/, "").replace(/^.*\/(?=.)/, "")
  const { items, total } = yield* graph.search(words, { limit: MAX_SIMILAR, refresh: false })
  return { reason: "unknown" as const, candidates: { items, total } }
})

const sourceOf = Effect.fnUntraced(function*(graph: CodeGraphService, path: string) {
  // The lines of a notebook are those of its cells.
  const text = path.endsWith(".ipynb")
    ? Effect.map(asProblem(graph.node(path, { limit: 1_000_000, refresh: false })), ({ source }) => source)
    : Effect.map(asProblem(readSource(path)), (source) => source.text)
  const read = yield* Effect.match(text, {
    onSuccess: (content) => ({ text: content }),
    onFailure: ({ error, message }) => ({ problem: error === "not_found" ? `${path} no longer exists.` : message })
  })
  return { path, ...read, outline: yield* outlineOf(graph, path) }
})

export const focus = (question: typeof E.FocusQuestion.Type) =>
  steadily(Effect.fnUntraced(function*(graph, revision) {
    const symbol = yield* find(graph, question.symbol)
    if ("candidates" in symbol) return { revision, missing: symbol }
    const source = yield* sourceOf(graph, question.file ?? symbol.file)
    if (question.known === revision) return { revision, source }

    const options = { limit: MAX_ITEMS, refresh: false }
    const [callers, callees] = [yield* graph.callers(symbol.id, options), yield* graph.callees(symbol.id, options)]
    if (!question.references || symbol.kind === "module") return { revision, source, graph: { callers, callees } }
    const references = yield* Effect.match(graph.references(symbol.id, options), {
      onSuccess: (found) => ({ references: found }),
      onFailure: () => ({})
    })
    return { revision, source, graph: { callers, callees, ...references } }
  }))
