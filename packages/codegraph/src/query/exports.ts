/** The whole graph as text, in pieces. Names from source files are escaped, so that they stay text in each format. */
import type { Call, GraphSymbol } from "../model/answers.ts"

export const EXPORT_FORMATS = ["calls", "json", "dot", "mermaid"] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

interface Graph {
  readonly symbols: ReadonlyArray<GraphSymbol>
  readonly calls: () => Iterable<Call>
}

export function* exportGraph(graph: Graph, format: ExportFormat): Generator<string> {
  if (format === "calls") {
    for (const { caller, confidence, line, name, target, via } of graph.calls()) {
      yield `${
        JSON.stringify({
          file: caller.file,
          line,
          name,
          target: { file: target.file, line: target.line },
          confidence,
          via
        })
      }\n`
    }
  } else if (format === "json") {
    yield '{"version":1,"symbols":['
    yield* separated(graph.symbols, (symbol) => symbol)
    yield '\n],"calls":['
    yield* separated(graph.calls(), (call) => ({ ...call, caller: call.caller.id, target: call.target.id }))
    yield "\n]}\n"
  } else yield* picture(graph, PICTURES[format])
}

function* separated<A>(items: Iterable<A>, toJson: (item: A) => unknown) {
  let separator = "\n"
  for (const item of items) {
    yield separator + JSON.stringify(toJson(item))
    separator = ",\n"
  }
}

const PICTURES = {
  dot: {
    open: "digraph calls {\n  rankdir=LR\n  node [shape=box]\n",
    node: (id: string, label: string) => `  ${id} [label="${label.replace(/["\\]/g, "\\$&").replace(/\s/g, " ")}"]\n`,
    edge: (from: string, to: string, isSure: boolean) => `  ${from} -> ${to}${isSure ? "" : " [style=dashed]"}\n`,
    close: "}\n"
  },
  mermaid: {
    open: "flowchart LR\n",
    node: (id: string, label: string) =>
      `  ${id}["${label.replace(/[^\p{L}\p{N} ./_-]/gu, (char) => `#${char.codePointAt(0)};`)}"]\n`,
    edge: (from: string, to: string, isSure: boolean) => `  ${from} ${isSure ? "-->" : "-.->"} ${to}\n`,
    close: ""
  }
}

/** One arrow for each caller and target, dashed unless the first call between them is exact. */
function* picture(graph: Graph, style: (typeof PICTURES)["dot"]) {
  const ids = new Map<GraphSymbol, string>()
  const drawn = new Set<string>()
  yield style.open
  for (const { caller, confidence, target } of graph.calls()) {
    for (const symbol of [caller, target]) {
      if (ids.has(symbol)) continue
      ids.set(symbol, `n${ids.size}`)
      yield style.node(ids.get(symbol) ?? "", symbol.id)
    }
    const [from = "", to = ""] = [ids.get(caller), ids.get(target)]
    const arrow = `${from} ${to}`
    if (drawn.has(arrow)) continue
    drawn.add(arrow)
    yield style.edge(from, to, confidence === "exact")
  }
  yield style.close
}
