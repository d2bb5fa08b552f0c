/** Which store holds the working copies. The database names it, so that all workers and servers agree. */
import { type Environment, InfrastructureError, SettingsError } from "@mortise/core"
import { Effect, Layer } from "effect"
import { createHash } from "node:crypto"
import { Blobs } from "../Blobs.ts"
import { Database } from "./Database.ts"

const storeUrl = Database.use(({ patiently, sql }) =>
  Effect.map(
    patiently(sql<{ value: string }>`SELECT value FROM mortise_settings WHERE name = 'store'`),
    ([row]) => row?.value
  )
)

const layerS3 = (url: string, env: Environment, isPatient = false) =>
  Layer.unwrap(
    Effect.map(
      Effect.promise(() => import("../layerS3Blobs.ts")),
      ({ layerS3Blobs }) => layerS3Blobs(url, env, { isPatient })
    )
  )

const tryStore = (url: string, env: Environment) =>
  Effect.provide(
    Blobs.use((blobs) => Effect.andThen(blobs.put("trial", Buffer.from("trial")), blobs.remove("trial"))),
    layerS3(url, env)
  )

/** Fails if the database names a store that cannot be used with these keys. */
export const checkStore = (env: Environment) =>
  Effect.flatMap(storeUrl, (url) => url === undefined ? Effect.void : tryStore(url, env))

/** From now on working copies go to this S3-compatible store. It is tried first, and cannot be changed later. */
export const chooseStore = Effect.fnUntraced(function*(url: string, env: Environment) {
  const { once, sql } = yield* Database
  yield* tryStore(url, env)
  yield* once(sql`INSERT INTO mortise_settings (name, value) VALUES ('store', ${url}) ON CONFLICT DO NOTHING`)
  const chosen = yield* storeUrl
  if (chosen === url) return
  return yield* new SettingsError({
    message: `This database's working copies are in ${chosen}, and would be lost in another store. Leave out --store.`
  })
})

/** What was put in the database before a store was chosen is still found there. */
export const openBlobs = Effect.fnUntraced(function*(env: Environment, { isPatient = false } = {}) {
  const inDatabase = makeDatabaseBlobs(yield* Database)
  const url = yield* storeUrl
  if (url === undefined) return inDatabase
  const inStore = yield* Effect.provide(Blobs, yield* Layer.build(layerS3(url, env, isPatient)))
  return Blobs.of({
    put: (session, bytes) => inStore.put(session, bytes),
    get: (session, hash) => Effect.catch(inDatabase.get(session, hash), () => inStore.get(session, hash)),
    remove: (session) => Effect.andThen(inStore.remove(session), inDatabase.remove(session))
  })
})

const hashOf = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex")

const makeDatabaseBlobs = ({ patiently, sql }: Database["Service"]) =>
  Blobs.of({
    put: Effect.fnUntraced(function*(session, bytes) {
      const hash = hashOf(bytes)
      // A worker that is late must leave nothing behind a deleted session.
      yield* patiently(sql`
        INSERT INTO mortise_blobs (session, hash, content)
        SELECT id, ${hash}, ${bytes} FROM mortise_sessions WHERE id = ${session}
        ON CONFLICT DO NOTHING`)
      return hash
    }),
    get: Effect.fnUntraced(function*(session, hash) {
      const [row] = yield* patiently(
        sql<{ content: ArrayBuffer }>`SELECT content FROM mortise_blobs WHERE session = ${session} AND hash = ${hash}`
      )
      const bytes = row && new Uint8Array(row.content)
      if (bytes && hashOf(bytes) === hash) return bytes
      return yield* new InfrastructureError({
        message: `A piece of the working copy (${hash.slice(0, 12)}) is ${row ? "damaged" : "missing"} in the database.`
      })
    }),
    remove: (session) => Effect.asVoid(patiently(sql`DELETE FROM mortise_blobs WHERE session = ${session}`))
  })
