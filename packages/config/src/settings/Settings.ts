/** What a settings file may hold. The published JSON Schema and the checks of a file both derive from this. */
import { SANDBOX_LAYERS, SANDBOX_MODES } from "@mortise/adapters-sandbox"
import { PROFILES } from "@mortise/policy"
import { Data, Schema } from "effect"
import { DebugSettings } from "./debug.ts"
import { count, key, words } from "./fields.ts"
import { LspSettings } from "./lsp.ts"
import { McpSettings } from "./mcp.ts"
import { WebSettings } from "./web.ts"

/** The settings, or the flags that stand in for them, are wrong. */
export class SettingsError extends Data.TaggedError("SettingsError")<{ readonly message: string }> {}

const expressions = Schema.Array(Schema.String.annotate({ format: "regex" }).check(Schema.isMinLength(1)))

const hookFields = {
  command: Schema.NonEmptyString.annotate({ description: "Runs in bash, with JSON on its input." }),
  timeoutMs: key(count(1), "60000 unless given."),
  unsandboxed: key(Schema.Boolean, "Runs it outside the sandbox.")
}
const sessionHooks = Schema.Array(Schema.Struct(hookFields))
const hooks = Schema.Array(Schema.Struct({
  ...hookFields,
  tools: key(words, "Every tool unless given. * stands for any characters.")
}))

export const Settings = Schema.Struct({
  $schema: Schema.optionalKey(Schema.String),
  version: key(Schema.Literal(1), "The version of this format. 1 unless given."),
  model: key(Schema.NonEmptyString, "PROVIDER/NAME."),
  baseUrl: key(Schema.NonEmptyString, "The provider's address."),
  maxSteps: key(count(1), "Model requests in one run."),
  maxRetries: key(count(0), "Further attempts at a request that failed."),
  contextWindow: key(count(1000), "In tokens. The model's own unless given."),
  feedback: key(
    Schema.Boolean,
    "Whether a result says what its change broke, and the index starts with the session. true unless given."
  ),
  subAgents: Schema.optionalKey(Schema.Struct({
    maxDepth: key(count(0), "Levels of sub-agents. 2 unless given."),
    maxSteps: key(count(1), "Model requests of one sub-agent. 100 unless given."),
    concurrency: key(count(1), "Sub-agents of one parent at a time. 4 unless given.")
  })),
  embeddings: Schema.optionalKey(Schema.Struct({
    provider: key(Schema.Literals(["endpoint", "local", "none"]), "For semantic_search. The other keys imply it."),
    baseUrl: key(Schema.NonEmptyString, "An OpenAI-compatible endpoint. Its key is MORTISE_EMBEDDINGS_API_KEY."),
    model: key(Schema.NonEmptyString, "The endpoint's name for its model."),
    folder: key(Schema.NonEmptyString, "Holds the local model. Without it, all-MiniLM-L6-v2 is downloaded once.")
  })),
  mcpServers: Schema.optionalKey(McpSettings),
  lsp: Schema.optionalKey(LspSettings),
  debug: Schema.optionalKey(DebugSettings),
  web: Schema.optionalKey(WebSettings),
  hooks: Schema.optionalKey(Schema.Struct({
    before: key(hooks, "Commands that run before a tool call, and refuse it by failing."),
    after: key(hooks, "Commands that run after a tool call, and add to its result."),
    sessionStart: key(sessionHooks, "Commands that run before a session's first prompt, and add context."),
    prompt: key(sessionHooks, "Commands that run at each prompt, and add context or refuse it by failing."),
    beforeCompaction: key(sessionHooks, "Commands that run before compaction, and say what the summary should keep."),
    runEnd: key(sessionHooks, "Commands that run when the model has finished, and send it back to work by failing.")
  })),
  tools: Schema.optionalKey(Schema.Struct({
    load: key(words, "Tools to put in the prompt beside the core ones. * stands for any characters.")
  })),
  permissions: Schema.optionalKey(Schema.Struct({
    profile: key(Schema.Literals(PROFILES), "What the agent may do without asking."),
    commandDenyPatterns: key(expressions, "A command with a match anywhere in it is refused in every profile."),
    commandAllowPatterns: key(expressions, "The opening words of commands that need no approval."),
    toolBlocklist: key(words, "Tools that are not on offer. * stands for any characters.")
  })),
  sandbox: Schema.optionalKey(Schema.Struct({
    mode: key(Schema.Literals(SANDBOX_MODES), "auto unless given, or off under the trusted profile."),
    layer: key(Schema.Literals(SANDBOX_LAYERS), "seatbelt on macOS and bubblewrap elsewhere, unless given."),
    image: key(Schema.NonEmptyString, "For docker and podman: an image that is present and has bash."),
    network: key(Schema.Boolean, "Whether commands may use the network."),
    writable: key(words, "More paths that commands may write."),
    readOnly: key(words, "Paths to show although they would be hidden, or to protect although they would be writable."),
    hidden: key(words, "More paths that commands may not read."),
    secrets: key(words, "Secret files and variables that commands get unasked. * stands for any characters."),
    maxMemoryMb: key(count(0), "For each process, or each container. 0 is no limit."),
    maxProcesses: key(count(0), "Processes and threads of one command. 0 is no limit."),
    maxFileMb: key(count(0), "The size of a file that a command writes. 0 is no limit.")
  }))
})
export type Settings = typeof Settings.Type

export const settingsJsonSchema = () => Schema.toJsonSchemaDocument(Settings, { onExcessProperty: "error" }).schema
