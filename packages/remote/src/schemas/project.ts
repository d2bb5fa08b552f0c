/** The project, its files and its code graph. Paths are relative to the root, and lines count from 1. */
import { DOUBTS, ROLES, SECTIONS, SYMBOL_KINDS } from "@mortise/codegraph/text"
import { EFFORTS } from "@mortise/core"
import { ToolSpec } from "@mortise/core/schema"
import { Schema } from "effect"
import {
  Array as List,
  Boolean as Flag,
  Int,
  Literals,
  optionalKey as maybe,
  String as Text,
  Struct
} from "effect/Schema"

export const Project = Struct({
  name: Text,
  root: Text,
  model: Schema.NullOr(Text),
  noModel: maybe(Text.annotate({ description: "Why `model` is null, and what to do." })),
  contextWindow: maybe(Int.annotate({ description: "In tokens, where it is known." })),
  effort: Literals(EFFORTS).annotate({ description: "For a session in which none is chosen." }),
  profile: Literals(["restricted", "standard", "auto", "trusted"]),
  limits: Schema.Record(Text, Schema.Finite),
  isLocal: maybe(Flag.annotate({ description: "Whether a terminal in `root` can take its sessions over." })),
  isFleet: maybe(Flag.annotate({ description: "Then `root` is a session's repository, and the rest is the workers'." }))
}).annotate({ identifier: "Project" })
export type Project = typeof Project.Type

export const Tool = Struct({ ...ToolSpec.fields, tier: Text, readOnly: Flag }).annotate({ identifier: "Tool" })

export const SourceFile = Struct({ path: Text, text: Text.annotate({ description: "With LF as its line end." }) })

export const SymbolKind = Literals(SYMBOL_KINDS)
export const Confidence = Literals(["exact", "likely", "guess"])

export const GraphSymbol = Struct({
  id: Text.annotate({ description: "path#Type.method, or a path for a file's top level." }),
  name: Text,
  kind: SymbolKind,
  file: Text,
  line: Int,
  startLine: Int,
  endLine: Int,
  signature: Text,
  test: Flag,
  exported: Flag
}).annotate({ identifier: "Symbol" })

export const page = <Item extends Schema.Top>(item: Item) => ({
  items: List(item),
  total: Int.annotate({ description: "More than the number of items when the list was cut." })
})

export const Model = Struct({
  id: Text,
  contextWindow: maybe(Int.annotate({ description: "In tokens, where it is known." })),
  price: maybe(
    Struct({ input: Schema.Finite, output: Schema.Finite }).annotate({
      description: "In US dollars for a million tokens."
    })
  )
}).annotate({ identifier: "Model" })

export const Models = Struct({
  ...page(Model),
  failures: List(Struct({ provider: Text, message: Text })).annotate({ description: "Those that could not be asked." })
})

export const Commands = Struct({
  ...page(Struct({ name: Text, description: Text, argumentHint: maybe(Text) })),
  warnings: List(Text).annotate({ description: "Why some commands are left out." })
})

export const Recoverable = Struct(page(
  Struct({ id: Text, keptAt: Text.annotate({ description: "In ISO 8601." }), summary: Text })
    .annotate({ identifier: "Recoverable" })
))

export const FoundFiles = Struct({
  items: List(Text).annotate({ description: "The likeliest first. Folders end in /." })
})

const unindexed = maybe(
  List(Text).annotate({ description: "Files that are not fully indexed, and may hold what the answer lacks." })
)

export const Symbols = Struct({ ...page(GraphSymbol), unindexed }).annotate({ identifier: "Symbols" })

export const SymbolSource = Struct({ symbol: GraphSymbol, source: Text })

export const Calls = Struct({
  symbol: GraphSymbol,
  ...page(Struct({
    caller: GraphSymbol,
    target: GraphSymbol,
    line: Int.annotate({ description: "In the caller's file." }),
    name: Text,
    code: Text,
    confidence: Confidence,
    via: maybe(Schema.Literal("dispatch"))
  })),
  usedBy: maybe(
    Struct(page(Struct({ symbol: GraphSymbol, confidence: Confidence })))
      .annotate({ description: "Of callers: what uses the symbol in other ways, as a type or a value." })
  ),
  leads: maybe(
    Struct({ reasons: List(Text), namedAt: Struct(page(Struct({ file: Text, line: Int, code: Text }))) })
      .annotate({ description: "Of callers: why a function may run though no edge leads to it." })
  ),
  unindexed
}).annotate({ identifier: "Calls" })

const spot = {
  file: Text,
  line: Int,
  column: Int.annotate({ description: "From 1, in UTF-16 code units." }),
  code: Text
}

export const References = Struct({
  name: Text,
  symbol: maybe(GraphSymbol),
  ...page(Struct({ ...spot, role: Literals(ROLES) })),
  unsure: Struct(page(Struct({ ...spot, reason: Literals(DOUBTS) })))
}).annotate({ identifier: "References" })

const complete = Flag.annotate({ description: "False if the walk stopped at its limit." })

export const Impact = Struct({
  symbol: GraphSymbol,
  ...page(Struct({ symbol: GraphSymbol, depth: Int, through: Text, reason: Text, confidence: Confidence })),
  complete,
  unindexed
})

const Affected = Struct({
  symbol: GraphSymbol,
  depth: Int,
  confidence: Confidence,
  path: List(Struct({ reason: Text, id: Text })).annotate({ description: "The way down to a changed symbol." })
}).annotate({ identifier: "Affected" })

export const ChangesImpact = Struct({
  changed: List(Struct({ symbol: GraphSymbol, change: Literals(["added", "modified", "removed"]) })),
  ...page(Affected),
  tests: List(Affected),
  allTests: Int,
  recordedTests: Int.annotate({ description: "How many test files have a record of what they ran." }),
  doubts: List(Text).annotate({ description: "Why tests were chosen that nothing is seen to lead to." }),
  unfollowed: List(Text).annotate({ description: "Changed files whose effect is unknown." }),
  complete,
  unindexed
})

export const GraphStatus = Struct({
  languages: List(Struct({ name: Text, files: Int, lines: Int })),
  symbols: Int,
  calls: Struct({ exact: Int, likely: Int, guess: Int }),
  notes: List(Struct({ file: Text, state: Literals(["skipped", "partial"]), reason: Text }))
})

const place = { file: Text, line: Int }
const Finding = Struct({ ...place, name: Text, count: Int, example: Text })
const route = { ...place, framework: Text, path: Text, mounted: Flag }

export const Section = Literals(SECTIONS)

export const Architecture = Struct({
  layout: maybe(
    List(Struct({ path: Text, files: Int, aside: Int, lines: Int, languages: List(Text), imports: List(Text) }))
  ),
  frameworks: maybe(List(Finding)),
  entryPoints: maybe(List(Struct({ ...place, what: Text }))),
  patterns: maybe(List(Finding)),
  central: maybe(List(Struct({ ...place, name: Text, kind: Text, users: Int }))),
  cycles: maybe(List(Struct({ size: Int, steps: List(Struct(place)) }))),
  endpoints: maybe(List(Struct({ ...route, method: Text, handler: Text }))),
  middleware: maybe(List(Struct({ ...route, name: Text }))),
  models: maybe(List(Struct({ ...place, name: Text, library: Text, fields: List(Text) }))),
  notes: List(Text).annotate({ description: "What could not be analysed." })
})
