import type { InfrastructureError } from "@mortise/core"
import { Context, type Effect } from "effect"

/** The store that workers share, for what is too large for a row. Each piece belongs to one session, and goes with it. */
export class Blobs extends Context.Service<Blobs, {
  /** Gives the SHA-256 of the bytes, in hexadecimal. Putting the same again changes nothing. */
  put(session: string, bytes: Uint8Array): Effect.Effect<string, InfrastructureError>
  /** Fails unless the bytes have that hash. */
  get(session: string, hash: string): Effect.Effect<Uint8Array, InfrastructureError>
  remove(session: string): Effect.Effect<void, InfrastructureError>
}>()("@mortise/fleet/Blobs") {}
