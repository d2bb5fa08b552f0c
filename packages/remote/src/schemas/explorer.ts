/** What the Explorer asks of the code graph, beyond its plain queries. */
import { DOUBTS } from "@mortise/codegraph/text"
import { FileDiff } from "@mortise/core/schema"
import { Schema } from "effect"
import {
  Array as List,
  Boolean as Flag,
  Int,
  Literal,
  Literals,
  NonEmptyString as Word,
  optionalKey as maybe,
  String as Text,
  Struct
} from "effect/Schema"
import { Calls, Confidence, GraphSymbol, page, References } from "./project.ts"

export const FocusQuestion = Struct({
  symbol: Word.annotate({ description: "An id, a name, Type.method, path:line or a path." }),
  file: maybe(Word.annotate({ description: "The source to give. The symbol's own unless given." })),
  references: maybe(Flag),
  known: maybe(Text.annotate({ description: "An earlier answer's `revision`. While that holds, `graph` is left out." }))
})

export const Focus = Struct({
  revision: Text,
  missing: maybe(Struct({ reason: Literals(["gone", "unknown", "ambiguous"]), candidates: Struct(page(GraphSymbol)) })),
  graph: maybe(Struct({ callers: Calls, callees: Calls, references: maybe(References) })),
  source: maybe(Struct({
    path: Text,
    text: maybe(Text),
    problem: maybe(Text.annotate({ description: "Why there is no `text`." })),
    outline: List(GraphSymbol)
  }))
})

export const ExploreQuestion = Struct({
  query: Text.check(Schema.isPattern(/\S/u, { message: "Expected a question that is not blank" })),
  path: maybe(Text.annotate({ description: "Only this folder or file." }))
})

const Call = Struct({ caller: GraphSymbol, target: GraphSymbol, line: Int, name: Text, confidence: Confidence })

export const Exploration = Struct({
  files: Int.annotate({ description: "How many were searched." }),
  items: List(Struct({
    symbol: GraphSymbol,
    aside: maybe(Literals(["vendored", "example", "built"])),
    inTrace: maybe(Literal(true))
  })),
  flow: List(Struct({ symbol: GraphSymbol, depth: Int, call: maybe(Call) })),
  calls: List(Call),
  sources: List(Struct({ symbol: GraphSymbol, parts: List(Struct({ startLine: Int, lines: List(Text) })) })),
  unindexed: Calls.fields.unindexed
})

export const ModulePath = Text.annotate({
  description: 'A folder such as "src/db/", a file, or "src/*" for the files directly in a folder.'
})

const Dependency = Struct({
  from: Text,
  to: Text,
  weight: Int.annotate({ description: "How many files of `from` import from `to`, or use its names." })
}).annotate({ identifier: "Dependency" })

export const ModuleMap = Struct({
  path: Text,
  modules: List(Struct({ path: ModulePath, files: Int, lines: Int })),
  dependencies: List(Dependency),
  outside: List(Dependency).annotate({ description: "Between one of the modules and one outside `path`." }),
  aside: Struct({ test: Int, vendored: Int, example: Int, built: Int }).annotate({ description: "Files left out." }),
  mostUsed: List(Struct({ symbol: GraphSymbol, users: Int }))
})

const place = { file: Text, line: Int, code: Text }

export const DependencyLines = Struct({ items: List(Struct(place)), files: Int })

export const RenameQuestion = Struct({ symbol: Word, newName: Word })

export const RenamePreview = Schema.Union([
  Struct({
    status: Literal("ready"),
    summary: Text,
    files: List(FileDiff),
    unsure: List(Struct({ ...place, reason: Literals(DOUBTS), note: maybe(Text) })),
    digest: Text.annotate({ description: "Names this change, for the request that makes it." }),
    obstacle: maybe(Text.annotate({ description: "Why this server will not make it." }))
  }),
  Struct({ status: Literal("refused"), reason: Text, places: List(Struct(place)) })
])

export const Rename = Struct({ ...RenameQuestion.fields, digest: Word })

export const Renamed = Schema.Union([
  Struct({ outcome: Literal("renamed"), position: Int.annotate({ description: "That of its turn, for an undo." }) }),
  Struct({ outcome: Literal("outdated").annotate({ description: "The change is no longer the one previewed." }) }),
  Struct({ outcome: Literal("failed"), reason: Text })
])
