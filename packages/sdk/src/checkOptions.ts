/** Plain JavaScript has no compiler to catch a misspelt option, and one that is passed over may have been a guard. */
import { count, Settings, SettingsError, words } from "@mortise/config"
import { nearest } from "@mortise/core"
import { Layer, Predicate, Result, Schema } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { AgentOptions, ToolsOptions } from "./options.ts"

/** Says what is wrong with a value, as the rest of a sentence that begins with its name. */
type Rule = (value: unknown) => string | undefined

const must = (wanted: string, holds: (value: unknown) => boolean): Rule => (value) =>
  holds(value) ? undefined : ` must be ${wanted}.`

const fits = (schema: Schema.Decoder<unknown>): Rule => (value) => {
  // As in a settings file, a key whose value is undefined is not there.
  const data: unknown = Predicate.isObjectKeyword(value) ? JSON.parse(JSON.stringify(value) ?? "null") : value
  const decoded = Schema.decodeUnknownResult(schema, { onExcessProperty: "error" })(data)
  return Result.isFailure(decoded) ? ` is wrong. ${decoded.failure.message.replace(/\s*\n\s*/g, " ")}.` : undefined
}

const listOf = (holds: (item: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(holds)
const text = must("a string", Predicate.isString)
const callback = must("a function", Predicate.isFunction)
const size = Schema.optionalKey(count(0))
const { fields } = Settings
const permissions = fields.permissions.schema.fields

const RULES: Record<keyof AgentOptions, Rule> = {
  model: must(
    `"PROVIDER/NAME", or a Model layer such as scriptedModel(…).layer`,
    (value) => Predicate.isString(value) || Layer.isLayer(value)
  ),
  baseUrl: text,
  apiKey: text,
  cwd: text,
  home: text,
  env: must("an object", Predicate.isObjectKeyword),
  system: text,
  maxSteps: fits(fields.maxSteps),
  maxRetries: fits(fields.maxRetries),
  maxOutputTokens: fits(count(1)),
  contextWindow: fits(fields.contextWindow),
  stallTimeoutMs: fits(count(1)),
  limits: fits(
    Schema.Struct({
      maxResultBytes: size,
      maxReadBytes: size,
      maxWriteBytes: size,
      maxEditBytes: size,
      feedbackMs: size,
      lateFeedbackMs: size,
      maxImageBytes: size
    })
  ),
  profile: fits(permissions.profile),
  commandDenyPatterns: fits(permissions.commandDenyPatterns),
  commandAllowPatterns: fits(permissions.commandAllowPatterns),
  toolBlocklist: fits(permissions.toolBlocklist),
  toolAllowlist: fits(words),
  projectInstructions: must("true or false", Predicate.isBoolean),
  loadTools: fits(words),
  sandbox: fits(fields.sandbox),
  hooks: fits(fields.hooks),
  feedback: fits(fields.feedback),
  subAgents: fits(fields.subAgents),
  embeddings: fits(fields.embeddings),
  mcpServers: fits(fields.mcpServers),
  lsp: fits(fields.lsp),
  debug: fits(fields.debug),
  web: fits(fields.web),
  warnings: fits(words),
  approve: callback,
  answer: callback,
  reviewPlan: callback,
  showPage: callback,
  resolveHost: callback,
  tools: must("a list of what defineTool or Tool.make gives", listOf(Predicate.hasProperty("prepare"))),
  middleware: must(
    "a list of what defineMiddleware gives",
    listOf((stage) => Predicate.isFunction(stage) && stage.constructor.name !== "AsyncFunction")
  ),
  workspace: must("a Workspace layer, such as openMemoryWorkspace(…).layer. For a folder, use cwd", Layer.isLayer),
  project: must("what openProject gives", Predicate.isObject),
  store: must("a SessionStore layer, or false", (value) => value === false || Layer.isLayer(value)),
  resume: must("a session's id, or true", (value) => Predicate.isString(value) || Predicate.isBoolean(value)),
  from: text
}

/** Names that are right somewhere else. */
const MISPLACED = new Map([
  ["onEvent", "Give it to each run or call."],
  ["signal", "Give it to each run or call."],
  ["permissions", "Give its keys, such as profile, as options of their own."],
  ["root", `The folder is "cwd".`]
])

/** Throws a `SettingsError` that names every mistake. */
export const checkOptions = (options: ToolsOptions, required: ReadonlyArray<keyof AgentOptions> = []): void => {
  if (!Predicate.isObject(options)) {
    throw new SettingsError({ message: `The options must be an object, such as { model: "PROVIDER/NAME" }.` })
  }
  const rules = new Map(Object.entries(RULES))
  const given = { ...Object.fromEntries(required.map((name) => [name, undefined])), ...options }
  const mistakes = Object.entries(given).flatMap(([name, value]) => {
    const rule = rules.get(name)
    if (!rule) {
      const hint = MISPLACED.get(name) ?? `The nearest is "${nearest(name, [...rules.keys()], 1).join("")}".`
      return `There is no option "${name}". ${hint}`
    }
    const problem = value === undefined && !required.some((needed) => needed === name) ? undefined : rule(value)
    return problem === undefined ? [] : `The option "${name}"${problem}`
  })
  const { cwd, workspace } = options
  if (Predicate.isString(cwd) && !workspace && !Fs.existsSync(cwd)) {
    mistakes.push(`The option "cwd" must be a folder, and ${Path.resolve(cwd)} does not exist.`)
  }
  if (mistakes.length > 0) throw new SettingsError({ message: mistakes.join("\n") })
}
