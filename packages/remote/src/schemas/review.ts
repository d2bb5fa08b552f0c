/** A change as a reviewer sees it: its diff, and the code graph's facts. Secrets are masked in both. */
import { FileDiff } from "@mortise/core/schema"
import { Schema } from "effect"
import {
  Array as List,
  Boolean as Flag,
  Int,
  Literal,
  Literals,
  optionalKey as maybe,
  String as Text,
  Struct
} from "effect/Schema"
import { Confidence, page, SymbolKind } from "./project.ts"

const version = Text.annotate({ description: "It changes whenever either side does." })

export const ReviewedFile = Struct({
  ...FileDiff.fields,
  version,
  lines: Int.annotate({ description: "How many its hunks have in all. `hunks` may hold fewer, or none." }),
  isSecret: maybe(Literal(true).annotate({ description: "It may hold credentials, so it is only named." })),
  lineEnds: maybe(Literal(true).annotate({ description: "Its line ends have changed, which the hunks leave out." })),
  author: maybe(
    Literals(["session", "unsure", "mixed"]).annotate({
      description:
        "Of a session's file. `unsure`: it changed during a command. `mixed`: someone else has edited it too."
    })
  )
}).annotate({ identifier: "ReviewedFile" })
export type ReviewedFile = typeof ReviewedFile.Type

export const ReviewedDiff = Struct({
  version,
  ...page(ReviewedFile),
  notes: List(Text).annotate({ description: "What the list may lack, as sentences." }),
  reverts: List(Struct({ id: Text, paths: List(Text) })).annotate({
    description: "Of a session: those that can be taken back, the latest first."
  })
}).annotate({ identifier: "ReviewedDiff" })
export type ReviewedDiff = typeof ReviewedDiff.Type

export const DiffPart = {
  path: maybe(Text.annotate({ description: "Only this file." })),
  lines: maybe(
    Int.annotate({ description: "With `path`: how many lines of its hunks to give." })
      .check(Schema.isBetween({ minimum: 1, maximum: 50_000 }))
  )
}
export type DiffPart = Schema.Struct.Type<typeof DiffPart>

const finding = {
  file: Text,
  line: Int.annotate({ description: "In the file as it is now. 0 for the whole file." }),
  words: List(Schema.Union([Text, Struct({ code: Text })])).annotate({ description: "A sentence, in pieces." }),
  symbol: maybe(Text.annotate({ description: "The id of the symbol that it is about, if that still exists." }))
}
const Finding = Struct(finding).annotate({ identifier: "Finding" })
export type Finding = typeof Finding.Type
const Findings = Struct(page(Finding)).annotate({ identifier: "Findings" })

const symbol = Struct({ id: Text, kind: SymbolKind, file: Text, line: Int }).annotate({ identifier: "SymbolPlace" })
const step = Struct({ reason: Text, verb: Text.annotate({ description: "The reason in words." }), id: Text })
const reached = { symbol, depth: Int, confidence: Confidence, path: List(step) }

export const ReviewFacts = Struct({
  version: Text.annotate({ description: "That of the diff which these are about." }),
  isChecked: Flag.annotate({ description: "False if the graph was not asked. `unchecked` then says why." }),
  broken: Findings,
  signatures: Struct(page(Struct({ ...finding, callers: maybe(Findings) }))),
  untested: Findings,
  dependents: Findings,
  changed: Struct(page(Struct({ symbol, change: Literals(["added", "modified", "removed"]) }))),
  affected: Struct({ ...page(Struct(reached)), complete: Flag, unindexed: List(Text) }),
  tests: Struct(page(Struct({
    ...reached,
    outcome: maybe(
      Literals(["passed", "failed", "unknown", "notRun"]).annotate({
        description: "Of a session: what its log says of this file since the last change."
      })
    )
  }))),
  whyMoreTests: List(Text),
  allTests: Int,
  unchecked: List(Text)
}).annotate({ identifier: "ReviewFacts" })
export type ReviewFacts = typeof ReviewFacts.Type

export const RevertRequest = Struct({
  path: Text,
  version: Text.annotate({ description: "That of the file in the diff that the user saw." }),
  force: maybe(Flag.annotate({ description: "Needed unless the file's `author` is `session`." }))
})

export const Reverted = Struct({ restored: List(Text), removed: List(Text) }).annotate({ identifier: "Reverted" })
