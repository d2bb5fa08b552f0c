import { Setting } from "@mortise/core"
import { Schema } from "effect"

const { count, key, words } = Setting

const Adapter = Schema.Struct({
  command: key(Schema.NonEmptyString, "Runs in bash, and speaks the Debug Adapter Protocol on its standard streams."),
  extensions: key(words, "The endings of the programs that it debugs unless another adapter is named."),
  launch: key(Schema.Record(Schema.String, Schema.Unknown), "Added to its launch request.")
})

export const DebugSettings = Schema.Struct({
  adapters: key(
    Schema.Record(Schema.String, Adapter),
    "More debuggers by name, or changes to debugpy, delve and node."
  ),
  timeoutMs: key(count(1), "For a launch, with its build. 120000 unless given.")
})
