import { Setting } from "@mortise/core"
import { Schema } from "effect"

const { count, key, words } = Setting

const anything = Schema.Record(Schema.String, Schema.Unknown)

const Server = Schema.Struct({
  command: key(Schema.NonEmptyString, "Runs in bash, and speaks the protocol on its standard streams."),
  extensions: key(words, "The endings of the files that it serves, such as .rb."),
  languageId: key(
    Schema.NonEmptyString,
    "The protocol's name for the language. Taken from the extension unless given."
  ),
  projectFiles: key(words, "Names of the files that mark a project's folder. A change to one restarts the server."),
  env: key(Schema.Record(Schema.String, Schema.String), "Added to its environment."),
  initializationOptions: key(anything, "Sent when it starts."),
  settings: key(anything, "Its configuration, by section."),
  disabled: key(Schema.Boolean, "Keeps it from being used.")
})

export const LspSettings = Schema.Struct({
  servers: key(
    Schema.Record(Schema.String, Server),
    "More servers by name, or changes to typescript, pyright, gopls and rust-analyzer."
  ),
  timeoutMs: key(count(1), "For one call of the lsp tool. 60000 unless given."),
  feedbackMs: key(
    count(0),
    "How long a write waits for a running server, before and again after. 3000 unless given; 0 is off."
  )
})
