import { Clock, Effect } from "effect"
import { createHash, randomBytes } from "node:crypto"
import * as Http from "node:http"
import { expect, it, onTestFinished } from "vitest"
import { Blobs } from "../src/Blobs.ts"
import { layerS3Blobs } from "../src/layerS3Blobs.ts"
import { hasSeaweed, startSeaweed } from "./seaweed.ts"

const open = (url, env) => Effect.runPromise(Effect.provide(Blobs, layerS3Blobs(url, env)))
const run = Effect.runPromise

it.skipIf(!hasSeaweed)("keeps each session's blobs in SeaweedFS, and says what is wrong", async () => {
  const { env, put, stop, url } = await startSeaweed()
  onTestFinished(stop)
  const blobs = await open(url, env)
  const bytes = randomBytes(5 * 1024 * 1024)
  const hash = await run(blobs.put("one", bytes))
  expect(hash).toBe(createHash("sha256").update(bytes).digest("hex"))
  expect(bytes.equals(await run(blobs.get("one", hash)))).toBe(true)

  const sessions = ["one", "one-more", "one/../é +"]
  const [small] = await Promise.all(sessions.map((session) => run(blobs.put(session, Buffer.from("small")))))
  await run(blobs.remove("one"))
  for (const each of [hash, small]) await expect(run(blobs.get("one", each))).rejects.toThrow("has lost a part")
  for (const session of sessions.slice(1)) expect(String(await run(blobs.get(session, small)))).toBe("small")
  await put(`/fleet/blobs/one-more/${small}`, "other")
  await expect(run(blobs.get("one-more", small))).rejects.toThrow("has a damaged part")

  const store = `The object store at ${env.AWS_ENDPOINT_URL}`
  for (const name of ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"]) {
    await expect(open(url, { ...env, [name]: "wrong" })).rejects.toThrow(`${store} does not accept the key`)
  }
  await expect(open("s3://missing/blobs", env)).rejects.toThrow(`${store} has no bucket "missing".`)
  await stop()
  await expect(run(blobs.put("one", bytes))).rejects.toThrow(`${store} cannot be reached (ECONNREFUSED).`)
})

it("signs for its region with a session token, and asks again after a fault", async () => {
  const seen = []
  let faults = 1
  const server = Http.createServer(({ headers }, response) => {
    seen.push(headers)
    response.writeHead(faults-- > 0 ? 503 : 200, { connection: "close" }).end("<ListBucketResult/>")
  })
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => void server.close())
  const env = {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}/`,
    AWS_ACCESS_KEY_ID: "id",
    AWS_SECRET_ACCESS_KEY: "secret",
    AWS_SESSION_TOKEN: "session",
    AWS_REGION: "eu-north-1"
  }
  await open("s3://bucket", env)
  const signed = { "x-amz-security-token": "session", authorization: expect.stringContaining("/eu-north-1/s3/") }
  expect(seen).toMatchObject([signed, signed])
  const hurried = (layer) =>
    Effect.runPromise(
      Clock.clockWith((clock) =>
        Effect.provideService(
          Effect.provide(Blobs, layer),
          Clock.Clock,
          Object.create(clock, { sleep: { value: () => Effect.void } })
        )
      )
    )
  faults = 20
  await expect(hurried(layerS3Blobs("s3://bucket", env))).rejects.toThrow("HTTP 503")
  await hurried(layerS3Blobs("s3://bucket", env, { isPatient: true }))

  for (const url of ["bucket/prefix", "s3://", "s3://id:secret@bucket", "s3://bucket/../other"]) {
    await expect(open(url, env)).rejects.toThrow("must be given as s3://BUCKET/PREFIX")
  }
  await expect(open("s3://bucket", { ...env, AWS_ACCESS_KEY_ID: "" })).rejects.toThrow("needs AWS_ACCESS_KEY_ID")
  await expect(open("s3://bucket", { ...env, AWS_ENDPOINT_URL: "127.0.0.1" })).rejects.toThrow("AWS_ENDPOINT_URL must")
})
