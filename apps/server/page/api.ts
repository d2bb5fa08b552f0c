/** Requests to the server that sent this page. The types are the server's own. */
import type { DependencyLines, Gaps, GraphSymbol, ModuleMap, Page, Status } from "@mortise/codegraph"
import type { Restored } from "@mortise/core"
import type * as E from "@mortise/remote/explorer"
import type { Commands, FoundFiles, Model, Models, Project, Recoverable } from "@mortise/remote/project"
import type * as R from "@mortise/remote/review"
import type * as S from "@mortise/remote/sessions"
import { loseContact, needContact, noteDatabase } from "./contact.ts"
import { isFleet } from "./fleet/isFleet.ts"
import { isRefusal, type Reason, Refusal } from "./refusals.ts"
import { chosenSession } from "./route.ts"
import { currentAccess, refuseToken } from "./token.ts"

export type { Project }
export type { Answer, Choices, Pending, Prompt, SessionSummary, Status } from "@mortise/remote/sessions"
export type Rewound = typeof S.Rewound.Type
export type Recovery = typeof S.Recovery.Type
export type UndoRequest = typeof S.UndoTarget.Type

/** Throws a `Refusal` unless the server has done it. */
export const request = async (
  path: string,
  init: Omit<RequestInit, "headers"> & { readonly headers?: Record<string, string> }
): Promise<Response> => {
  await needContact()
  const { token } = currentAccess()
  const headers = { ...init.headers, authorization: `Bearer ${token}` }
  // Firefox's cache would hold a request back until another tab's for the same address has ended, and a stream never does.
  const response = await fetch(path, { ...init, headers, cache: "no-store" }).catch(() => {
    throw init.signal?.aborted ? new Refusal("unreachable") : loseContact()
  })
  // Another program on the port may answer anything with a page of its own.
  if (response.ok && !response.headers.get("content-type")?.startsWith("text/html")) {
    noteDatabase(false)
    return response
  }
  const body = await response.json().catch(() => undefined) as Refusal["body"] | null | undefined
  if (typeof body?.["error"] !== "string") {
    // A proxy's own limit.
    throw response.status === 413 ? new Refusal("too_large", { message: "That is too much to send." }) : loseContact()
  }
  if (body["error"] === "no_database") noteDatabase(true)
  if (body["error"] === "unauthorized") refuseToken(token)
  throw new Refusal(body["error"] as Reason, body)
}

/** For what is meant to end something: it is no failure that a second click or another tab has done so already. */
export const unlessGone = (failure: unknown) => {
  if (!isRefusal(failure, "not_found")) throw failure
}

export const get = async <A>(path: string, query: Record<string, string>, signal: AbortSignal | null) =>
  await (await request(`${path}?${new URLSearchParams(query)}`, { signal })).json() as A

/** In a fleet, the project is the working copy of the session that is chosen. */
const inProject = () => {
  const session = chosenSession()
  return session === undefined ? {} : { session }
}

const ask = <A>(...[path, query, signal]: Parameters<typeof get>) => get<A>(path, { ...inProject(), ...query }, signal)

const list = async <A>(...given: Parameters<typeof get>) => (await get<Page<A>>(...given)).items

export const post = (path: string, body?: object, signal: AbortSignal | null = null) =>
  request(path, {
    method: "POST",
    signal,
    ...(body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) })
  })

export const sessionPath = (id: string, ...rest: ReadonlyArray<string>): string =>
  ["sessions", id, ...rest].map(encodeURIComponent).join("/")

/** What is reviewed: all that a session changed, or all that differs from a git ref. */
export type Subject = { readonly session: string } | { readonly ref: string }

const getReview = <A>(subject: Subject, name: string, query: Record<string, string>, signal: AbortSignal) =>
  "session" in subject
    ? get<A>(sessionPath(subject.session, "review", name), query, signal)
    : ask<A>(`review/${name}`, { ...subject, ...query }, signal)

export const api = {
  project: (signal: AbortSignal) => ask<Project>("project", {}, signal),
  sessions: (signal: AbortSignal) => list<S.SessionSummary>("sessions", isFleet ? { batches: "false" } : {}, signal),
  create: async (key: string, signal: AbortSignal | null) =>
    (await (await post(`sessions?${new URLSearchParams({ key })}`, undefined, signal)).json() as typeof S.Session.Type)
      .id,
  remove: (id: string, force: boolean) =>
    request(`${sessionPath(id)}?force=${force}`, { method: "DELETE" }).catch(unlessGone),
  session: async (id: string) => await (await request(sessionPath(id), {})).json() as typeof S.Session.Type,
  release: (id: string, force: boolean) => post(`${sessionPath(id, "release")}?force=${force}`),
  prompt: async (id: string, prompt: S.Prompt, signal: AbortSignal | null = null) =>
    await (await post(sessionPath(id, "prompts"), prompt, signal)).json() as S.Accepted,
  answer: (id: string, pending: string, answer: S.Answer) => post(sessionPath(id, "pending", pending), answer),
  choose: (id: string, choices: S.Choices) =>
    Promise.all(Object.entries(choices).map(([what, value]) => post(sessionPath(id, what), { [what]: value }))),
  models: (signal: AbortSignal) => ask<typeof Models.Type>("models", {}, signal),
  model: (id: string, signal: AbortSignal | null = null) => ask<typeof Model.Type>("model", { id }, signal),
  commands: (signal: AbortSignal) => ask<typeof Commands.Type>("commands", {}, signal),
  files: async (query: string, limit: number, signal: AbortSignal) =>
    (await ask<typeof FoundFiles.Type>("files", { query, limit: `${limit}` }, signal)).items,
  act: (id: string, action: "interrupt" | "resume" | "retry") => post(sessionPath(id, action)),
  undo: async (id: string, request: UndoRequest) =>
    await (await post(sessionPath(id, "undo"), request)).json() as Rewound,
  redo: (id: string, request: typeof S.Seen.Type) => post(sessionPath(id, "redo"), request),
  recoverable: (signal: AbortSignal) => ask<typeof Recoverable.Type>("recoverable", {}, signal),
  recover: async (id: string, request: Recovery) =>
    await (await post(sessionPath(id, "recover"), request)).json() as Restored,
  compact: async (id: string, request: typeof S.Focus.Type) => {
    const { compacted } = await (await post(sessionPath(id, "compact"), request)).json() as {
      readonly compacted: boolean
    }
    if (!compacted) throw new Error("There is too little to compact.")
  },
  cancelJob: (id: string, job: string) => request(sessionPath(id, "jobs", job), { method: "DELETE" }).catch(unlessGone),
  cost: (id: string, signal: AbortSignal) => get<S.Cost>(sessionPath(id, "cost"), {}, signal),

  filesVersion: async () =>
    (await ask<{ readonly version: string }>("files/version", {}, AbortSignal.timeout(60_000))).version,
  graphStatus: (signal: AbortSignal) => ask<Omit<Status, "index">>("graph/status", {}, signal),
  search: (query: string, signal: AbortSignal) =>
    ask<Page<GraphSymbol> & Gaps>("graph/search", { query, limit: "40" }, signal),
  focus: (question: Record<string, string>, signal: AbortSignal) =>
    ask<typeof E.Focus.Type>("graph/focus", question, signal),
  explore: async (query: string, signal: AbortSignal) =>
    await (await post(`graph/explore?${new URLSearchParams(inProject())}`, { query }, signal))
      .json() as typeof E.Exploration.Type,
  modules: (path: string, signal: AbortSignal) => ask<ModuleMap>("graph/modules", { path }, signal),
  dependency: (from: string, to: string, signal: AbortSignal) =>
    ask<DependencyLines>("graph/dependency", { from, to, limit: "200" }, signal),
  previewRename: (question: typeof E.RenameQuestion.Type, signal: AbortSignal) =>
    ask<typeof E.RenamePreview.Type>("graph/rename", question, signal),
  rename: async (id: string, rename: typeof E.Rename.Type) =>
    await (await post(sessionPath(id, "rename"), rename)).json() as typeof E.Renamed.Type,

  diff: (subject: Subject, part: Record<string, string>, signal: AbortSignal) =>
    getReview<R.ReviewedDiff>(subject, "diff", part, signal),
  facts: (subject: Subject, signal: AbortSignal) => getReview<R.ReviewFacts>(subject, "facts", {}, signal),
  revert: (id: string, file: typeof R.RevertRequest.Type) => post(sessionPath(id, "reverts"), file),
  unrevert: (id: string, revert: string) => request(sessionPath(id, "reverts", revert), { method: "DELETE" })
}
