/** The options of a session's agent on a worker: the usual settings, and what keeps sessions from the worker's secrets. */
import { providerOf } from "@mortise/config"
import {
  Credentials,
  type Environment,
  isWanted,
  layerAdvice,
  type Middleware,
  type Part,
  ToolFailure
} from "@mortise/core"
import type { ServedOptions } from "@mortise/remote"
import { loadSettings, type Profile, type Settings } from "@mortise/sdk"
import { Effect } from "effect"
import type { Address } from "../database/address.ts"
import { Database } from "../database/Database.ts"
import type { SessionRow } from "../sessions/rows.ts"
import { filesWithAddress, gitLogins } from "./closedPaths.ts"
import { installations, openPaths } from "./openPaths.ts"
import type { WorkerOptions } from "./Worker.ts"

const NARROW_TO_WIDE: ReadonlyArray<Profile> = ["restricted", "standard", "auto", "trusted"]
/** The ways to the database, the store and the repositories. */
const WORKERS_OWN = /^(MORTISE_DATABASE|PG[A-Z]+|AWS_\w+|GIT_(ASKPASS|SSH\w*|CONFIG_\w+)|SSH_(AUTH_SOCK|ASKPASS))$/

export const agentOptions = Effect.fnUntraced(function*(
  { env, home, overrides = {}, ...worker }: Omit<WorkerOptions, "slots">,
  row: Pick<SessionRow, "batch" | "settings">,
  root: string
) {
  const { address } = yield* Database
  const { stallTimeoutMs = worker.stallTimeoutMs } = row.settings
  // A batch's own worker runs on its user's machine, for that user alone.
  const [place, isShared, { agent = {} }] = [{ cwd: root, home, env }, worker.pool === undefined, row.settings]
  const ownProfile = isShared && agent.permissions?.profile
    ? (yield* loadSettings(place, overrides)).options.profile
    : overrides.permissions?.profile
  const { options } = yield* loadSettings(place, withSessions(overrides, ownProfile, agent))
  const { sandbox = {} } = options
  const logins = gitLogins(env)
  const installed = isShared ? installations(env) : []
  const added = {
    // Git gives up on a file of settings that it may not read.
    ...(logins.length > 0 && { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" }),
    ...(isShared && { MORTISE_GIT_CONFINED: "1" })
  }
  return {
    ...options,
    ...(stallTimeoutMs !== undefined && { stallTimeoutMs }),
    // A batch has a fresh clone for each session, and nobody to approve each edit.
    profile: options.profile ?? (row.batch === null ? "standard" : "auto"),
    additionalDirectories: [],
    sandbox: { ...sandbox, mode: "on", hidden: [...sandbox.hidden ?? [], ...filesOf(address, env)] },
    env: { ...options.env ?? env, ...added },
    withheldVariables: secretNames(options.env ?? env, address, sandbox.secrets ?? []).filter((name) =>
      !(name in added)
    ),
    closedPaths: [
      ...row.settings.closedPaths ?? [],
      ...logins,
      ...filesWithAddress(address, installed),
      // Images keep their application there.
      ...isShared ? ["/usr/src", "/usr/local/src"] : []
    ],
    openPaths: isShared ? openPaths(env, installed) : undefined,
    closedHosts: address.type === "postgres" ? [{ hostname: address.host, port: address.port }] : [],
    parts: [...options.parts ?? [], alwaysSandboxed]
  } satisfies ServedOptions
})

/** Where both choose a profile, the narrower holds. The worker's address is for the provider of its own model. */
const withSessions = (worker: Settings, ownProfile: Profile | undefined, session: Settings): Settings => {
  const profile = NARROW_TO_WIDE.find((each) => each === ownProfile || each === session.permissions?.profile)
  const { baseUrl: _baseUrl, ...withoutAddress } = worker
  const hasOtherProvider = worker.model !== undefined && session.model !== undefined &&
    providerOf(worker.model) !== providerOf(session.model)
  return { ...hasOtherProvider ? withoutAddress : worker, ...session, ...(profile && { permissions: { profile } }) }
}

const filesOf = (address: Address, env: Environment) => {
  if (address.type === "sqlite") return ["", "-wal", "-shm"].map((ending) => address.path + ending)
  // A restart makes a new socket, which a running command would find uncovered. Commands have a /tmp of their own.
  const hasFolder = address.host.startsWith("/") && !/^\/tmp\/?$/.test(address.host)
  const named = [hasFolder ? address.host : undefined, env["PGPASSFILE"]]
  return ["~/.pgpass", "~/.pg_service.conf", ...named.flatMap((path) => path || [])]
}

/** Whoever answers a session's approvals does not own the worker, so only its settings can share a secret. */
const secretNames = (env: Environment, address: Address, shared: ReadonlyArray<string>) =>
  Object.entries(env).flatMap(([name, value = ""]) => {
    const isWithheld = WORKERS_OWN.test(name) || value.includes(address.name) ||
      (address.type === "postgres" && value.includes(address.url)) ||
      (Credentials.isSecretVariable(name, value) && !isWanted(name, shared))
    return isWithheld ? [name] : []
  })

const STAY_INSIDE = "Nothing runs outside the sandbox on a worker, and no approval changes that. " +
  "Do it inside, or say what is left for the user to do."

const refuseEscape: Middleware = (call, next) =>
  call.tool.access(call.input).unsandboxed ? Effect.fail(new ToolFailure({ message: STAY_INSIDE })) : next(call)

const alwaysSandboxed = {
  name: "worker",
  layer: layerAdvice({ stayInSandbox: STAY_INSIDE }),
  stages: { intercept: refuseEscape }
} satisfies Part
