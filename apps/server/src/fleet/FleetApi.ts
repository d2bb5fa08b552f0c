/** A fleet's HTTP API: all of `Api`, and what a team needs besides. */
import * as P from "@mortise/remote/project"
import * as S from "@mortise/remote/sessions"
import * as T from "@mortise/remote/team"
import { Record, Schema } from "effect"
import * as Endpoint from "effect/http-api/HttpApiEndpoint"
import * as Group from "effect/http-api/HttpApiGroup"
import * as HttpApiSchema from "effect/http-api/HttpApiSchema"
import * as OpenApi from "effect/http-api/OpenApi"
import { Api, force, Guarded, key, limit, optionalBody, params, TYPED } from "../Api.ts"
import { mendDocument } from "../document.ts"

const { Description } = OpenApi
const maybe = Schema.optionalKey
const created = HttpApiSchema.status(201)
const named = { name: Schema.String }

const batches = maybe(Schema.Boolean.annotate({ description: "False leaves out those of batches, unless they ask." }))

const sessions = Api.groups.sessions.add(
  Endpoint.get("list", "/sessions", { query: { limit, batches }, success: Schema.Struct(P.page(S.SessionSummary)) })
    .annotate(Description, "The sessions that the caller can see, the latest first. 500 unless limited.")
    .middleware(Guarded),
  Endpoint.post("create", "/sessions", { query: { key }, payload: T.NewSession, success: S.Session.pipe(created) })
    .annotate(Description, "A new session. A worker clones the repository when it first has something to do.")
    .middleware(Guarded)
)

const team = Group.make("team").add(
  Endpoint.get("me", "/me", { success: T.Me }).annotate(
    Description,
    "Whose token this is, and how much waits for them."
  ),
  Endpoint.get("inbox", "/inbox", { query: { limit }, success: T.Inbox })
    .annotate(
      Description,
      "The approvals, questions and plans that the caller may answer, over all sessions. 50 unless limited."
    ),
  Endpoint.post("publish", "/sessions/:id/publish", {
    params,
    payload: [Schema.Struct({ push: maybe(Schema.Boolean) }), HttpApiSchema.NoContent],
    success: T.Published
  }).annotate(Description, "Commits the session's changes on its branch, and pushes that if `push` is true.")
    .annotate(OpenApi.Transform, optionalBody),
  Endpoint.get("patch", "/sessions/:id/diff", { params, success: Schema.Struct({ patch: Schema.String }) })
    .annotate(Description, "All that differs from the commit it began at. Nothing is masked, so viewers are refused."),
  Endpoint.get("sharing", "/sessions/:id/sharing", { params, success: T.Sharing })
    .annotate(Description, "Whom the session is shared with."),
  Endpoint.put("share", "/sessions/:id/sharing", { params, payload: T.Sharing, success: T.Sharing })
    .annotate(Description, "Replaces that. Members can then work on the session, and viewers read it."),
  Endpoint.put("credentials", "/sessions/:id/credentials", { params, payload: T.Credentials, success: T.Counted })
    .annotate(Description, "Replaces the token that came in its repository's URL."),
  Endpoint.get("metrics", "/metrics", {
    success: Schema.String.pipe(HttpApiSchema.asText({ contentType: "text/plain; version=0.0.4; charset=utf-8" }))
  }).annotate(Description, "The whole fleet's figures, for Prometheus. A viewer's token will do.")
).middleware(Guarded)

const ofBatch = { id: Schema.String.annotate({ description: "A batch's id, or a unique start of it." }) }
const part = { params: ofBatch, payload: [T.BatchPart, HttpApiSchema.NoContent], success: T.Counted } as const

const batchGroup = Group.make("batches").add(
  Endpoint.get("list", "/batches", { query: { limit }, success: Schema.Struct(P.page(T.BatchSummary)) })
    .annotate(Description, "The batches that the caller can see, the latest first. 200 unless limited."),
  Endpoint.post("create", "/batches", { query: { key }, payload: T.NewBatch, success: T.Batch.pipe(created) })
    .annotate(Description, "One task in each repository, with a session and a branch for each."),
  Endpoint.get("get", "/batches/:id", { params: ofBatch, success: T.Batch })
    .annotate(Description, "The outcome, cost and diff of each repository."),
  Endpoint.delete("remove", "/batches/:id", { params: ofBatch, query: { force } })
    .annotate(Description, "Deletes a batch and its sessions. What was pushed stays."),
  Endpoint.post("retry", "/batches/:id/retry", { ...part, payload: [T.BatchRetry, HttpApiSchema.NoContent] })
    .annotate(Description, "The sessions that failed or were cancelled go on from where they stopped.")
    .annotate(OpenApi.Transform, optionalBody),
  Endpoint.post("cancel", "/batches/:id/cancel", part)
    .annotate(Description, "Interrupts what runs or waits. What has not begun never does.")
    .annotate(OpenApi.Transform, optionalBody),
  Endpoint.post("push", "/batches/:id/push", part)
    .annotate(Description, "Pushes the branches of the sessions whose run has completed.")
    .annotate(OpenApi.Transform, optionalBody),
  Endpoint.put("credentials", "/batches/:id/credentials", {
    params: ofBatch,
    payload: T.Credentials,
    success: T.Counted
  })
    .annotate(Description, "Replaces the tokens that came in its repositories' URLs."),
  Endpoint.get("sharing", "/batches/:id/sharing", { params: ofBatch, success: T.Sharing })
    .annotate(Description, "Whom the batch is shared with, and so all its sessions."),
  Endpoint.put("share", "/batches/:id/sharing", { params: ofBatch, payload: T.Sharing, success: T.Sharing })
    .annotate(Description, "Replaces that.")
).middleware(Guarded)

const users = Group.make("users").add(
  Endpoint.get("list", "/users", { success: Schema.Struct(P.page(T.User)) })
    .annotate(Description, "All users. This and the other routes of users and tokens are for admins."),
  Endpoint.post("add", "/users", { payload: T.User, success: T.User.pipe(created) })
    .annotate(Description, "A new user, who has no token yet."),
  Endpoint.patch("setRole", "/users/:name", {
    params: named,
    payload: Schema.Struct({ role: T.Role }),
    success: T.User
  }).annotate(Description, "Changes a user's role, from their next request on."),
  Endpoint.delete("remove", "/users/:name", { params: named })
    .annotate(Description, "Removes a user and their tokens. Their sessions and batches stay, with no owner."),
  Endpoint.get("tokens", "/users/:name/tokens", { params: named, success: Schema.Struct(P.page(T.Token)) })
    .annotate(Description, "A user's tokens, without their secrets."),
  Endpoint.post("issue", "/users/:name/tokens", {
    params: named,
    payload: [T.TokenRequest, HttpApiSchema.NoContent],
    success: T.IssuedToken.pipe(created)
  }).annotate(Description, "A new token, for 90 days unless given.").annotate(OpenApi.Transform, optionalBody),
  Endpoint.delete("revoke", "/tokens/:id", { params: { id: Schema.String } })
    .annotate(Description, "Revokes a token on every server, and ends its streams.")
).middleware(Guarded)

interface Described {
  readonly tags?: ReadonlyArray<string>
  readonly operationId?: string
  readonly parameters?: ReadonlyArray<object>
}

/** A fleet has no project of its own, so each route of one takes the session whose working copy it is about. */
const withSession = (operation: Described) => {
  if (!operation.tags?.some((tag) => tag === "project" || tag === "graph")) return operation
  const session = {
    name: "session",
    in: "query",
    required: operation.operationId !== "project.get",
    schema: { type: "string", description: "The session whose working copy it is about." }
  }
  return { ...operation, parameters: [session, ...operation.parameters ?? []] }
}

export const FleetApi = Api.add(sessions, team, batchGroup, users).annotate(OpenApi.Transform, (document) => {
  const paths = document["paths"] as Record<string, Record<string, Described>>
  return mendDocument({ ...TYPED, batches })({ ...document, paths: Record.map(paths, Record.map(withSession)) })
})
