/** A fleet with servers and users. Its workers' git reads `HOST` as a folder, so nothing leaves the machine. */
import { git, startFleet } from "#fleet/fleetFixture.ts"
import { Database, parseAddress } from "@mortise/fleet"
import { addUser, issueToken } from "@mortise/fleet/team"
import { Layer, ManagedRuntime, Result } from "effect"
import * as Path from "node:path"
import { onTestFinished } from "vitest"
// The built server, since the page's files lie beside it.
import { FleetServer, layerFleetServer } from "../../dist/fleet/index.js"
import { clientOf } from "../fixture.ts"

const HOST = "https://git.example.test"
export const TEAM = `${HOST}/team`
export const APP = `${TEAM}/app.git`

const ROLES = { ada: "admin", olga: "member", sam: "member", fred: "member", vera: "viewer", vic: "viewer" }

export const startTeam = async (replies = [], options = {}) => {
  const fleet = await startFleet(replies, options)
  const remotes = Path.join(fleet.root, "../remotes")
  const addRepository = (name) => git(fleet.root, "clone", "-q", "--bare", ".", `${remotes}/team/${name}.git`)
  addRepository("app")
  const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: `url.${remotes}/.insteadOf`, GIT_CONFIG_VALUE_0: `${HOST}/` }

  const tokens = {}
  for (const [name, role] of Object.entries(ROLES)) {
    await fleet.run(addUser({ name, role }))
    tokens[name] = (await fleet.run(issueToken(name))).token
  }

  /** With a connection of its own, as another process would have. */
  const startServer = async ({ url = fleet.url, limits = {}, ...more } = {}) => {
    const said = []
    const layer = layerFleetServer({
      port: 0,
      allowedRepositories: [TEAM],
      limits: { requestsPerSecond: 100_000, ...limits },
      report: (line) => void said.push(line),
      ...more
    })
    const address = Result.getOrThrow(parseAddress(url))
    const runtime = ManagedRuntime.make(Layer.provide(layer, Database.layer({ address })))
    onTestFinished(() => runtime.dispose())
    const server = await runtime.runPromise(FleetServer)
    const withToken = (token) => clientOf({ url: server.url, token })
    const users = Object.fromEntries(Object.entries(tokens).map(([name, token]) => [name, withToken(token)]))
    return { ...server, ...users, withToken, said, stop: () => runtime.dispose() }
  }

  return {
    ...fleet,
    tokens,
    addRepository,
    startServer,
    startWorker: (more = {}) => fleet.startWorker({ env, ...more }),
    inRemote: (name, ...words) => git(`${remotes}/team/${name}.git`, ...words)
  }
}

export const begin = async (client, more = {}) => (await client.ok("POST /sessions", { repository: APP, ...more })).id
