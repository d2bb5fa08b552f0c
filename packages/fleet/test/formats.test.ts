import { project, provider } from "#cli/fixture.ts"
import * as Fs from "node:fs"
import { fileURLToPath } from "node:url"
import { expect, it } from "vitest"
import { Database } from "../src/database/Database.ts"
import { connect, git, hasSandbox } from "./fleetFixture.ts"

const sample = (path) => fileURLToPath(new URL(`samples/${path}`, import.meta.url))

it.skipIf(!hasSandbox)("opens a batch of version 1: its changes, and the prompt that still waits", async () => {
  const { home, mortise, root } = project()
  const file = `${home}/batches/batches.db`
  Fs.cpSync(sample("1/batches.db"), file)
  git(root, "clone", "-q", sample("1/app.bundle"), "app")
  await connect(`sqlite:${file}`).runPromise(
    Database.use(({ sql }) => sql`UPDATE mortise_sessions SET repository = ${`${root}/app`}`)
  )
  const batch = async (...words) => (await mortise(["batch", ...words])).stdout
  const model = await provider([{ text: "Nothing to do." }])

  expect(await batch("diff")).toMatch(/\n one\n\+two\n.*\n\+new\n/s)
  expect(JSON.parse(await batch("retry", "--json", ...model.flags))).toMatchObject([
    { repo: "app", outcome: "completed", files: 2 },
    { repo: "missing", outcome: "completed", files: 0 }
  ])
  expect(model.requests[0].raw).toContain("Change both files.")
})
