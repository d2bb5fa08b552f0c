import { freePort } from "#fleet/postgres.ts"
import { expect, it, onTestFinished, vi } from "vitest"
import { project } from "./fixture.ts"

it("serves a fleet to the users that the command line manages, from their first token to its revocation", async () => {
  const { home, launch, mortise } = project()
  const env = { MORTISE_DATABASE: `sqlite:${home}/fleet.db` }
  const users = (words) => mortise(["users", ...words.split(" ")], { env })
  const { child, done, seen } = launch(["serve", "--port", "0", "--database", env.MORTISE_DATABASE])
  onTestFinished(() => void child.kill("SIGKILL"))
  await vi.waitFor(() => expect(seen.stderr).toContain("There is no user yet"), { timeout: 30_000 })

  const token = (await users("add Ada --role admin --days 2")).stdout.trim()
  const me = async () =>
    (await fetch(`${seen.stdout.trim()}me`, { headers: { authorization: `Bearer ${token}` } })).json()
  expect(await me()).toMatchObject({ name: "ada", role: "admin" })
  expect((await fetch(seen.stdout.trim())).headers.get("content-type")).toMatch("text/html")
  expect(await users("add ada")).toEqual({ status: 2, stdout: "", stderr: "mortise: There is already a user ada.\n" })
  await users("role ada viewer")
  expect((await me()).role).toBe("viewer")

  const [{ createdAt, expiresAt, id }] = JSON.parse((await users("tokens ada --json")).stdout)
  expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(2 * 24 * 60 * 60_000)
  expect((await users(`revoke ${id}`)).stdout).toBe(`Revoked token ${id} of ada.\n`)
  expect((await me()).error).toBe("unauthorized")
  child.kill("SIGTERM")
  expect((await done).status).toBe(0)
})

it("says in one line why it cannot serve a fleet", async () => {
  const { home, mortise } = project()
  const down = `postgres://me:hidden-word@127.0.0.1:${await freePort()}/fleet`
  const mistakes = [
    { words: ["--database", "mysql://me:hidden-word@host/fleet"], status: 2, message: "is of no known kind" },
    { words: ["--database", down], status: 1, message: "cannot be reached" },
    { words: ["--database", `sqlite:${home}/fleet.db`, "--profile", "trusted"], status: 2, message: "mortise worker" }
  ]
  for (const { message, status, words } of mistakes) {
    const run = await mortise(["serve", "--port", "0", ...words])
    expect(run).toEqual({ status, stdout: "", stderr: expect.stringMatching(`^mortise: .*${message}.*\n$`) })
    expect(run.stderr).not.toContain("hidden-word")
  }
})
