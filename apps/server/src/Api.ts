/** The HTTP API. Routing, validation and `/openapi.json` all derive from this. */
import { Restored, ToolResult } from "@mortise/core/schema"
import { Problems } from "@mortise/remote"
import * as E from "@mortise/remote/explorer"
import * as P from "@mortise/remote/project"
import * as R from "@mortise/remote/review"
import * as S from "@mortise/remote/sessions"
import { Schema } from "effect"
import * as HttpApi from "effect/http-api/HttpApi"
import * as Endpoint from "effect/http-api/HttpApiEndpoint"
import * as Group from "effect/http-api/HttpApiGroup"
import * as Middleware from "effect/http-api/HttpApiMiddleware"
import * as HttpApiSchema from "effect/http-api/HttpApiSchema"
import * as Security from "effect/http-api/HttpApiSecurity"
import * as OpenApi from "effect/http-api/OpenApi"
import { mendDocument } from "./document.ts"

/** Marks the endpoints that need the token, and gives them their errors. */
export class Guarded extends Middleware.Service<Guarded>()("@mortise/server/Guarded", {
  security: { bearer: Security.bearer },
  error: Problems
}) {}

const { Description } = OpenApi
const maybe = Schema.optionalKey
export const params = { id: Schema.String.annotate({ description: "A session's id, or a unique start of it." }) }
const within = (minimum: number, maximum: number, description: string) =>
  maybe(Schema.Int.annotate({ description }).check(Schema.isBetween({ minimum, maximum })))
export const force = maybe(Schema.Boolean.annotate({ description: "End its work and its jobs, rather than refuse." }))
const after = within(-1, Number.MAX_SAFE_INTEGER, "The last position received, for a client that cannot set headers.")
export const key = maybe(S.Key.annotate({ description: "Asked again with this key, it gives the same session." }))
export const limit = within(1, 5000, "The most to give.")
const ref = maybe(
  Schema.String.annotate({ description: "A commit, or BRANCH... for where HEAD left it. HEAD unless given." })
)
const depth = within(1, 20, "How many steps to follow.")

/** The route takes `HttpApiSchema.NoContent` too, which the generator does not tell. */
export const optionalBody = (operation: Record<string, unknown>) => ({
  ...operation,
  requestBody: { ...operation["requestBody"] as object, required: false }
})

const sessions = Group.make("sessions").add(
  Endpoint.get("list", "/sessions", { query: { limit }, success: Schema.Struct(P.page(S.SessionSummary)) })
    .annotate(Description, "The project's sessions, the terminal's included, the latest first. All unless limited."),
  Endpoint.post("create", "/sessions", { query: { key }, success: S.Session.pipe(HttpApiSchema.status(201)) })
    .annotate(Description, "A new session. It is stored from its first prompt on."),
  Endpoint.get("get", "/sessions/:id", { params, success: S.Session })
    .annotate(Description, "Where a session stands, and what it waits for."),
  Endpoint.delete("remove", "/sessions/:id", { params, query: { force } })
    .annotate(Description, "Deletes a session and what would undo it. The project's files stay as they are."),
  Endpoint.get("events", "/sessions/:id/events", {
    params,
    headers: { "last-event-id": maybe(Schema.String.annotate({ description: "The last position received." })) },
    query: { after },
    success: HttpApiSchema.StreamSse({ events: S.StreamMessage })
  }).annotate(
    Description,
    "The log after `Last-Event-ID`, or else after `after`, or else from its start; then each new event. " +
      "Events have no `event:` line, which the format reads as `message`. Ignore types that you do not know. " +
      "A `status` message, which has no id, comes when the client has caught up and whenever the status changes."
  ),
  Endpoint.post("prompt", "/sessions/:id/prompts", {
    params,
    payload: S.Prompt,
    success: S.Accepted.pipe(HttpApiSchema.status(202))
  }).annotate(Description, "Begins a run, which goes on without the client and ends with a `done` event."),
  Endpoint.post("resume", "/sessions/:id/resume", { params, success: S.Accepted.pipe(HttpApiSchema.status(202)) })
    .annotate(
      Description,
      "Goes on with the run that a crash cut off. So does an answer to an approval that it awaits."
    ),
  Endpoint.post("retry", "/sessions/:id/retry", { params, success: S.Accepted.pipe(HttpApiSchema.status(202)) })
    .annotate(
      Description,
      "Goes on with the last run, which failed or was interrupted, and does not repeat its prompt."
    ),
  Endpoint.post("answer", "/sessions/:id/pending/:pending", {
    params: { ...params, pending: Schema.String },
    payload: S.Answer
  }).annotate(Description, "Answers an approval, a question or a plan. The first answer counts, and a later gets 404."),
  Endpoint.post("setProfile", "/sessions/:id/profile", { params, payload: S.ProfileChoice })
    .annotate(
      Description,
      "Switches between `standard` and `auto` from the next call on, if the server has one of them."
    ),
  Endpoint.post("setModel", "/sessions/:id/model", { params, payload: S.ModelChoice })
    .annotate(Description, "Chooses the session's model, from its next step on."),
  Endpoint.post("setEffort", "/sessions/:id/effort", { params, payload: S.EffortChoice })
    .annotate(Description, "Chooses how hard the session's model thinks, from its next step on."),
  Endpoint.post("interrupt", "/sessions/:id/interrupt", {
    params,
    success: Schema.Struct({ interrupted: Schema.Boolean })
  }).annotate(Description, "Ends the work under way, and answers once it has ended."),
  Endpoint.post("undo", "/sessions/:id/undo", {
    params,
    payload: [S.UndoTarget, HttpApiSchema.NoContent],
    success: S.Rewound
  }).annotate(Description, "Takes back files and conversation.").annotate(OpenApi.Transform, optionalBody),
  Endpoint.post("redo", "/sessions/:id/redo", {
    params,
    payload: [S.Seen, HttpApiSchema.NoContent],
    success: S.Rewound
  }).annotate(Description, "Reverses the latest undo.").annotate(OpenApi.Transform, optionalBody),
  Endpoint.post("recover", "/sessions/:id/recover", { params, payload: S.Recovery, success: Restored })
    .annotate(Description, "Brings back the files that an undo of any session replaced, and logs a `report` of it."),
  Endpoint.get("diff", "/sessions/:id/review/diff", { params, query: R.DiffPart, success: R.ReviewedDiff })
    .annotate(Description, "The files that the session changed and has not undone. It takes no hold on the session."),
  Endpoint.get("facts", "/sessions/:id/review/facts", { params, success: R.ReviewFacts })
    .annotate(Description, "What that change breaks and leaves untested, and which of its tests have run."),
  Endpoint.post("revert", "/sessions/:id/reverts", { params, payload: R.RevertRequest, success: R.Reverted })
    .annotate(Description, "Takes one file back to before the session changed it, and tells the model."),
  Endpoint.delete("unrevert", "/sessions/:id/reverts/:revert", {
    params: { ...params, revert: Schema.String },
    success: R.Reverted
  }).annotate(Description, "Takes back one of the reverts that the diff lists."),
  Endpoint.post("compact", "/sessions/:id/compact", {
    params,
    payload: [S.Focus, HttpApiSchema.NoContent],
    success: Schema.Struct({ compacted: Schema.Boolean.annotate({ description: "False if there was too little." }) })
  }).annotate(Description, "Sums up the conversation, to make room.").annotate(OpenApi.Transform, optionalBody),
  Endpoint.post("callTool", "/sessions/:id/tool-calls", { params, payload: S.ToolCall, success: ToolResult })
    .annotate(Description, "Calls a tool under the same policy as the model's calls, so it may wait for approval."),
  Endpoint.post("rename", "/sessions/:id/rename", { params, payload: E.Rename, success: E.Renamed })
    .annotate(Description, "Makes a previewed rename the first turn of a new session. The request is its approval."),
  Endpoint.delete("cancelJob", "/sessions/:id/jobs/:job", { params: { ...params, job: Schema.String } })
    .annotate(Description, "Ends a background job."),
  Endpoint.post("release", "/sessions/:id/release", { params, query: { force } })
    .annotate(Description, "Lets go of the session now. The next prompt, call or undo takes it again."),
  Endpoint.get("cost", "/sessions/:id/cost", { params, success: S.Cost })
    .annotate(Description, "Tokens, price, and why the provider's cache was missed.")
).middleware(Guarded)

const project = Group.make("project").add(
  Endpoint.get("get", "/project", { success: P.Project })
    .annotate(Description, "The folder that is served, its model and profile, and the server's limits."),
  Endpoint.get("diff", "/review/diff", { query: { ref, ...R.DiffPart }, success: R.ReviewedDiff })
    .annotate(Description, "The files that differ from a git ref, untracked ones included."),
  Endpoint.get("facts", "/review/facts", { query: { ref }, success: R.ReviewFacts })
    .annotate(Description, "What that change breaks and leaves untested."),
  Endpoint.get("recoverable", "/recoverable", { query: { limit }, success: P.Recoverable })
    .annotate(
      Description,
      "Each undo, redo, revert and recovery that replaced files, the latest first. 100 unless limited."
    ),
  Endpoint.get("tools", "/tools", { success: Schema.Struct(P.page(P.Tool)) })
    .annotate(Description, "The tools that the profile offers, each with the JSON Schema of its arguments."),
  Endpoint.get("version", "/files/version", { success: Schema.Struct({ version: Schema.String }) })
    .annotate(Description, "A text that changes when a file of the project, or HEAD, does. It is cheap to ask for."),
  Endpoint.get("models", "/models", { success: P.Models })
    .annotate(Description, "The models that a session can choose. It asks each provider that the server can reach."),
  Endpoint.get("model", "/model", { query: { id: S.ModelChoice.fields.model }, success: P.Model })
    .annotate(Description, "The window of one model, if a session can choose it."),
  Endpoint.get("commands", "/commands", { success: P.Commands })
    .annotate(Description, "The slash commands that a prompt with `expand` may begin with."),
  Endpoint.get("files", "/files", {
    query: { query: Schema.String.check(Schema.isMaxLength(1024)), limit },
    success: P.FoundFiles
  })
    .annotate(Description, "Files and folders by some letters of their path. Files of credentials are left out."),
  Endpoint.get("source", "/source", { query: { path: Schema.NonEmptyString }, success: P.SourceFile })
    .annotate(Description, "A text file of the project. Files of credentials and those in .git are refused.")
).middleware(Guarded)

const symbol = Schema.NonEmptyString.annotate({ description: "An id, a name, Type.method, path:line or a path." })
const edges = { limit, confidence: maybe(P.Confidence.annotate({ description: "The weakest edges to include." })) }

const graph = Group.make("graph").add(
  Endpoint.get("status", "/graph/status", { success: P.GraphStatus })
    .annotate(Description, "What is indexed. Like every query, it first builds or refreshes the index."),
  Endpoint.get("search", "/graph/search", {
    query: { query: Schema.NonEmptyString, kind: maybe(P.SymbolKind), limit },
    success: P.Symbols
  }).annotate(Description, "Symbols by all or part of their name, exact names first. Or by id, path:line or path."),
  Endpoint.get("node", "/graph/node", { query: { symbol, limit }, success: P.SymbolSource })
    .annotate(Description, "One symbol, with up to `limit` lines of its source."),
  Endpoint.get("outline", "/graph/outline", { query: { path: Schema.NonEmptyString }, success: P.Symbols })
    .annotate(Description, "A file's symbols, in the order written."),
  Endpoint.get("architecture", "/graph/architecture", { query: { section: maybe(P.Section) }, success: P.Architecture })
    .annotate(
      Description,
      "Folders, entry points, central symbols, routes and models: the parts of one section, or all."
    ),
  Endpoint.get("focus", "/graph/focus", { query: E.FocusQuestion.fields, success: E.Focus })
    .annotate(Description, "A symbol's calls, references and source, from one state of the files. Or its candidates."),
  Endpoint.post("explore", "/graph/explore", { payload: E.ExploreQuestion, success: E.Exploration })
    .annotate(Description, "The symbols that bear on a question or a report, with their calls and their source."),
  Endpoint.get("modules", "/graph/modules", { query: { path: maybe(E.ModulePath) }, success: E.ModuleMap })
    .annotate(Description, "The modules of a folder, or of the project, and how they depend on one another."),
  Endpoint.get("dependency", "/graph/dependency", {
    query: { from: E.ModulePath, to: E.ModulePath, limit },
    success: E.DependencyLines
  }).annotate(Description, "The lines by which one module depends on another, for up to `limit` files."),
  Endpoint.get("previewRename", "/graph/rename", { query: E.RenameQuestion.fields, success: E.RenamePreview })
    .annotate(Description, "What a rename would change, or why it is refused. It changes nothing."),
  Endpoint.get("callers", "/graph/callers", { query: { symbol, ...edges }, success: P.Calls })
    .annotate(Description, "The calls of a symbol."),
  Endpoint.get("callees", "/graph/callees", { query: { symbol, ...edges }, success: P.Calls })
    .annotate(Description, "The calls that a symbol makes."),
  Endpoint.get("references", "/graph/references", { query: { symbol, limit }, success: P.References })
    .annotate(Description, "Every use of a symbol, and the places with its name that could not be resolved."),
  Endpoint.get("impact", "/graph/impact", { query: { symbol, depth, ...edges }, success: P.Impact })
    .annotate(Description, "What depends on a symbol, by distance."),
  Endpoint.get("changes", "/graph/changes", {
    query: { ref: maybe(Schema.String), depth, limit },
    success: P.ChangesImpact
  }).annotate(Description, "What the changes since a git ref can break, and the tests to run. HEAD unless given.")
).middleware(Guarded)

const health = Group.make("health").add(
  Endpoint.get("get", "/health", { success: Schema.Struct({ status: Schema.Literal("ok") }), error: Problems })
    .annotate(Description, "Needs no token. A fleet's server answers 503 while it cannot use its database.")
)

/** The query parameters that are not text. */
export const TYPED = {
  after,
  depth,
  force,
  limit,
  lines: R.DiffPart.lines,
  references: E.FocusQuestion.fields.references
}

export const Api = HttpApi.make("mortise").add(sessions, project, graph, health).annotateMerge(
  OpenApi.annotations({
    title: "Mortise",
    version: "1",
    description: "Answers and events may gain fields, and events and errors new types. " +
      "A request's body is refused if it has a field that is not described.",
    transform: mendDocument(TYPED)
  })
).annotate(HttpApi.PayloadParseOptions, { onExcessProperty: "error", errors: "all" })
