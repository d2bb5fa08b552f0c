/** Requests to the server that sent this page. The types are the server's own. */
import type { Architecture, Calls, DiffImpact, Gaps, GraphSymbol, Page, Status } from "@mortise/codegraph"
import type { Project, SourceFile } from "@mortise/remote/project"
import type * as S from "@mortise/remote/sessions"
import { currentAccess, refuseToken } from "./token.ts"

export type { Project }
export type { Answer, Pending, SessionSummary, Status } from "@mortise/remote/sessions"
export type Rewound = typeof S.Rewound.Type
export type Switchable = typeof S.ProfileChoice.Type["profile"]
export type UndoRequest = typeof S.UndoTarget.Type

export class Refusal extends Error {
  readonly status: number
  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export const request = async (
  path: string,
  init: Omit<RequestInit, "headers"> & { readonly headers?: Record<string, string> }
): Promise<Response> => {
  const { token } = currentAccess()
  const response = await fetch(path, { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } }).catch(
    (cause: unknown) => {
      throw new Error("The server cannot be reached. Check that mortise serve is running.", { cause })
    }
  )
  if (response.ok) return response
  if (response.status === 401) refuseToken(token)
  const problem = await response.json().catch(() => undefined) as { readonly message?: string } | undefined
  throw new Refusal(response.status, problem?.message ?? `The server answered ${response.status}.`)
}

const get = async <A>(path: string, query: Record<string, string>, signal: AbortSignal) =>
  await (await request(`${path}?${new URLSearchParams(query)}`, { signal })).json() as A

const list = async <A>(...given: Parameters<typeof get>) => (await get<Page<A>>(...given)).items

const post = (path: string, body?: object) =>
  request(path, {
    method: "POST",
    ...(body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) })
  })

export const sessionPath = (id: string, ...rest: ReadonlyArray<string>): string =>
  ["sessions", id, ...rest].map(encodeURIComponent).join("/")

export const api = {
  project: (signal: AbortSignal) => get<Project>("project", {}, signal),
  sessions: (signal: AbortSignal) => list<S.SessionSummary>("sessions", {}, signal),
  create: async () => (await (await post("sessions")).json() as typeof S.Session.Type).id,
  remove: (id: string) => request(sessionPath(id), { method: "DELETE" }),
  prompt: (id: string, prompt: S.Prompt) =>
    post(sessionPath(id, "prompts"), prompt).then((response) => response.json() as Promise<typeof S.Accepted.Type>),
  answer: (id: string, pending: string, answer: S.Answer) => post(sessionPath(id, "pending", pending), answer),
  setProfile: (id: string, profile: Switchable) => post(sessionPath(id, "profile"), { profile }),
  act: (id: string, action: "interrupt" | "redo" | "release" | "resume" | "retry") => post(sessionPath(id, action)),
  undo: async (id: string, request: UndoRequest) =>
    await (await post(sessionPath(id, "undo"), request)).json() as Rewound,
  compact: async (id: string) => {
    const { compacted } = await (await post(sessionPath(id, "compact"))).json() as { readonly compacted: boolean }
    if (!compacted) throw new Error("There is too little to compact.")
  },
  cancelJob: (id: string, job: string) => request(sessionPath(id, "jobs", job), { method: "DELETE" }),
  cost: (id: string, signal: AbortSignal) => get<S.Cost>(sessionPath(id, "cost"), {}, signal),

  filesVersion: async () =>
    (await get<{ readonly version: string }>("files/version", {}, AbortSignal.timeout(60_000))).version,
  source: (path: string, signal: AbortSignal) => get<typeof SourceFile.Type>("source", { path }, signal),
  graphStatus: (signal: AbortSignal) => get<Omit<Status, "index">>("graph/status", {}, signal),
  architecture: (signal: AbortSignal) => get<Architecture>("graph/architecture", { section: "call-graph" }, signal),
  outline: (path: string, signal: AbortSignal) => list<GraphSymbol>("graph/outline", { path }, signal),
  search: (query: string, signal: AbortSignal) =>
    get<Page<GraphSymbol> & Gaps>("graph/search", { query, limit: "40" }, signal),
  calls: (side: "callers" | "callees", symbol: string, signal: AbortSignal) =>
    get<Calls>(`graph/${side}`, { symbol, limit: "1000" }, signal),
  changes: (ref: string, signal: AbortSignal) => get<DiffImpact>("graph/changes", { ref, limit: "500" }, signal)
}
