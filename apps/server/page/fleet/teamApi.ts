/** The requests that only a fleet's server takes. */
import type * as T from "@mortise/remote/team"
import { get, post, request, sessionPath, unlessGone } from "../api.ts"

export type Shared = "sessions" | "batches"

const pathOf = (...parts: ReadonlyArray<string>) => parts.map(encodeURIComponent).join("/")

const make = async (kind: Shared, key: string, body: object) =>
  (await (await post(`${kind}?${new URLSearchParams({ key })}`, body)).json() as { readonly id: string }).id

export const teamApi = {
  me: (signal: AbortSignal) => get<T.Me>("me", {}, signal),
  inbox: (signal: AbortSignal) => get<T.Inbox>("inbox", {}, signal),
  createSession: (key: string, session: T.NewSession) => make("sessions", key, session),
  push: async (id: string) =>
    await (await post(sessionPath(id, "publish"), { push: true })).json() as typeof T.Published.Type,
  sharing: (kind: Shared, id: string, signal: AbortSignal) => get<T.Sharing>(pathOf(kind, id, "sharing"), {}, signal),
  share: (kind: Shared, id: string, sharing: T.Sharing) =>
    request(pathOf(kind, id, "sharing"), {
      method: "PUT",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(sharing)
    }),

  batches: (signal: AbortSignal) =>
    get<{ readonly items: ReadonlyArray<T.BatchSummary>; readonly total: number }>("batches", {}, signal),
  batch: (id: string, signal: AbortSignal) => get<T.Batch>(pathOf("batches", id), {}, signal),
  createBatch: (key: string, batch: T.NewBatch) => make("batches", key, batch),
  control: (id: string, action: "retry" | "cancel" | "push", options: T.BatchRetry = {}) =>
    post(pathOf("batches", id, action), options),
  removeBatch: (id: string) => request(`${pathOf("batches", id)}?force=true`, { method: "DELETE" }).catch(unlessGone)
}
