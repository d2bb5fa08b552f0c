/** Checks the options of `createAgent` and `createTools`. */
import { addedFolderProblems, Settings } from "@mortise/config"
import { Setting, SettingsError } from "@mortise/core"
import { Layer, Predicate, Result, Schema } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { callback, effort, flag, listOf, mistakesIn, must, type Rule, text } from "./optionRules.ts"
import type { AgentOptions, ToolsOptions } from "./options.ts"
import { type PartSettings, settingFields } from "./standardParts.ts"

const { count, words } = Setting

const fits = (schema: Schema.Top): Rule => (value) => {
  const decoded = Setting.decode(schema, value)
  return Result.isFailure(decoded) ? ` is wrong. ${decoded.failure}.` : undefined
}

const isPart = (value: unknown) => Predicate.hasProperty(value, "name") && Predicate.isString(value.name)
const size = Schema.optionalKey(count(0))
const { fields } = Settings
const permissions = fields.permissions.schema.fields

const model = must(
  `"PROVIDER/NAME", or a Model layer such as scriptedModel(…).layer`,
  (value) => Predicate.isString(value) || Layer.isLayer(value)
)

const RULES: Record<Exclude<keyof AgentOptions, keyof PartSettings>, Rule> = {
  model,
  fallbackModel: model,
  compactionModel: model,
  effort,
  defaultEffort: effort,
  baseUrl: text,
  baseUrls: fits(Schema.Record(Schema.String, Schema.String)),
  apiKey: text,
  endpoints: fits(fields.endpoints),
  cwd: text,
  additionalDirectories: fits(words),
  home: text,
  env: must("an object", Predicate.isObjectKeyword),
  system: text,
  maxSteps: fits(fields.maxSteps),
  maxCost: fits(fields.maxCost),
  budgets: must("a list of budgets", listOf(Predicate.hasProperty("spent"))),
  pruning: fits(fields.pruning),
  maxRetries: fits(fields.maxRetries),
  maxOutputTokens: fits(fields.maxOutputTokens),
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
  projectInstructions: flag,
  loadTools: fits(words),
  sandbox: fits(fields.sandbox),
  hooks: fits(fields.hooks),
  mcpServers: fits(fields.mcpServers),
  warnings: fits(words),
  grantStore: must("a GrantStore", Predicate.hasProperty("load")),
  withheldVariables: fits(words),
  closedHosts: must("a list of { hostname, port }", listOf(Predicate.hasProperty("hostname"))),
  closedPaths: fits(words),
  openPaths: fits(words),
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
  host: must(
    "a Host, such as localHost(…)",
    (value) => Predicate.hasProperty(value, "workspace") && Layer.isLayer(value.workspace)
  ),
  parts: must("a list of parts, each with a name", listOf(isPart)),
  project: must("what openProject gives", Predicate.isObject),
  store: must("a SessionStore layer, or false", (value) => value === false || Layer.isLayer(value)),
  resume: must("a session's id, or true", (value) => Predicate.isString(value) || Predicate.isBoolean(value)),
  from: text
}

export const OPTION_NAMES = Object.keys(RULES)

const HOST_OPTIONS = ["workspace", "sandbox", "project", "additionalDirectories"] as const

/** Names that are right somewhere else. */
const MISPLACED = new Map([
  ["onEvent", "Give it to each run or call."],
  ["signal", "Give it to each run or call."],
  ["output", "Give it to each run."],
  ["permissions", "Give its keys, such as profile, as options of their own."],
  ["root", `The folder is "cwd".`]
])

/** Throws a `SettingsError` that names every mistake. */
export const checkOptions = (options: ToolsOptions, required: ReadonlyArray<keyof AgentOptions> = []): void => {
  const parts = options?.parts
  if (!Predicate.isObject(options)) {
    throw new SettingsError({ message: `The options must be an object, such as { model: "PROVIDER/NAME" }.` })
  }
  const sections = settingFields(listOf(isPart)(parts) ? parts : [])
  const ofParts = Object.entries(sections).map(([name, schema]) => [name, fits(schema)] as const)
  const rules = new Map([...ofParts, ...Object.entries(RULES)])
  const mistakes = mistakesIn(options, rules, { required, misplaced: MISPLACED })
  const { cwd, workspace } = options
  if (Predicate.isString(cwd) && !workspace && !Fs.existsSync(cwd)) {
    mistakes.push(`The option "cwd" must be a folder, and ${Path.resolve(cwd)} does not exist.`)
  }
  if (mistakes.length === 0) mistakes.push(...addedFolderProblems(options))
  for (const name of options.host ? HOST_OPTIONS.filter((it) => options[it] !== undefined) : []) {
    mistakes.push(`The option "${name}" cannot be given with "host", which decides that itself.`)
  }
  if (mistakes.length > 0) throw new SettingsError({ message: mistakes.join("\n") })
}
