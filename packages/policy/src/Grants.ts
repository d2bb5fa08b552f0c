/** Approvals that last: what they cover, and the ones in force. */
import { fitsPattern, type InfrastructureError, Paths } from "@mortise/core"
import { Context, Effect, Layer, Schema } from "effect"

const unsandboxed = Schema.optionalKey(Schema.Literal(true))

export const Grant = Schema.Union([
  /** Commands that open with these words, other than destructive ones and those that name secret or outside files. */
  Schema.Struct({ type: Schema.Literal("prefix"), words: Schema.NonEmptyArray(Schema.String), unsandboxed }),
  /** This one command, letter for letter, from this folder. */
  Schema.Struct({ type: Schema.Literal("command"), text: Schema.String, workdir: Schema.String, unsandboxed }),
  /** Changes to a file, or in a folder. With `guarded`, also to dependencies and settings. */
  Schema.Struct({
    type: Schema.Literal("write"),
    path: Schema.String,
    guarded: Schema.optionalKey(Schema.Literal(true))
  }),
  /** Reading a file outside the workspace, or all in a folder there but its secrets. The path is absolute. */
  Schema.Struct({ type: Schema.Literal("read"), path: Schema.String }),
  Schema.Struct({ type: Schema.Literal("secret"), path: Schema.String, use: Schema.Literals(["read", "write"]) }),
  /** Giving a secret file or variable to commands that do more than read. What they print of it stays masked. */
  Schema.Struct({ type: Schema.Literal("shared"), name: Schema.String }),
  /** Calls that could destroy this file or folder, although undo has no copy of it. */
  Schema.Struct({ type: Schema.Literal("unkept"), path: Schema.String }),
  /** Requests to one host, with its port unless that is the usual one. Its subdomains are other hosts. */
  Schema.Struct({ type: Schema.Literal("host"), host: Schema.String }),
  /** Connections of sandboxed commands to one host, with its port unless that is 80 or 443. */
  Schema.Struct({ type: Schema.Literal("network"), host: Schema.String }),
  /** The same for the user's package registries, as long as no other has joined them. */
  Schema.Struct({ type: Schema.Literal("registries"), hosts: Schema.Array(Schema.String) }),
  /** Starting a server of the project's `.mcp.json`, for as long as its entry there has this hash. */
  Schema.Struct({ type: Schema.Literal("server"), name: Schema.String, digest: Schema.String }),
  Schema.Struct({ type: Schema.Literal("tool"), name: Schema.String, unsandboxed })
])
export type Grant = typeof Grant.Type

/** Whether having `grant` is enough for a call that needs `wanted`. */
export const covers = (grant: Grant, wanted: Grant): boolean => {
  if ("unsandboxed" in wanted && !("unsandboxed" in grant)) return false
  switch (wanted.type) {
    case "prefix":
      return grant.type === "prefix" && grant.words.join("\0") === wanted.words.join("\0")
    case "command":
      return grant.type === "command" && grant.text === wanted.text && grant.workdir === wanted.workdir
    case "write":
      return grant.type === "write" && (grant.guarded ?? !wanted.guarded) &&
        [".", wanted.path, ...Paths.ancestors(wanted.path)].includes(grant.path)
    case "read":
      return grant.type === "read" && Paths.isWithin(wanted.path, grant.path)
    case "secret":
      return grant.type === "secret" && grant.path === wanted.path && (grant.use === "write" || wanted.use === "read")
    case "shared":
      return grant.type === "shared" && fitsPattern(wanted.name, grant.name)
    case "unkept":
      return grant.type === "unkept" && grant.path === wanted.path
    case "host":
      return grant.type === "host" && grant.host === wanted.host
    case "network":
      return grant.type === "network" && grant.host === wanted.host
    case "registries":
      return grant.type === "registries" && wanted.hosts.every((host) => grant.hosts.includes(host))
    case "server":
      return grant.type === "server" && grant.name === wanted.name && grant.digest === wanted.digest
    case "tool":
      return grant.type === "tool" && grant.name === wanted.name
  }
}

export const describeGrant = (grant: Grant): string => {
  const where = "unsandboxed" in grant ? ", outside the sandbox" : ""
  switch (grant.type) {
    case "prefix":
      return `commands that start with ${grant.words.join(" ")}${where}`
    case "command":
      return `the command ${grant.text}${grant.workdir === "." ? "" : ` in ${grant.workdir}`}${where}`
    case "write":
      return grant.path === "." ? "changes to the project's files" : `changes to ${grant.path}`
    case "read":
      return `reading ${grant.path}`
    case "secret":
      return `${grant.use === "read" ? "reading" : "changing"} ${grant.path}`
    case "shared":
      return `giving ${grant.name === "*" ? "every secret" : grant.name} to commands`
    case "unkept":
      return `calls that could change ${grant.path === "." ? "the project" : grant.path} beyond undo`
    case "host":
      return `requests to ${grant.host}`
    case "network":
      return `commands' connections to ${grant.host}`
    case "registries":
      return "commands' connections to your package registries"
    case "server":
      return `starting the server ${grant.name} of .mcp.json`
    case "tool":
      return `calls of ${grant.name}${where}`
  }
}

/** Keeps the grants of one project between sessions. */
export interface GrantStore {
  readonly load: Effect.Effect<ReadonlyArray<Grant>, InfrastructureError>
  add(grants: ReadonlyArray<Grant>): Effect.Effect<void, InfrastructureError>
  /** It belongs to one session that outlasts its process, so it also keeps what was granted for the session. */
  readonly isSessions?: boolean | undefined
}

export class Grants extends Context.Service<Grants, {
  /** The store is read each time, so that a grant revoked elsewhere ends at once. */
  readonly all: Effect.Effect<ReadonlyArray<Grant>, InfrastructureError>
  add(grants: ReadonlyArray<Grant>, lasting: "session" | "always"): Effect.Effect<void, InfrastructureError>
}>()("@mortise/policy/Grants") {
  /** Without a store, "always" lasts for the session. */
  static readonly layer = (store?: GrantStore): Layer.Layer<Grants> =>
    Layer.sync(Grants, () => {
      let session: ReadonlyArray<Grant> = []
      return Grants.of({
        all: Effect.map(store?.load ?? Effect.succeed([]), (stored) => [...session, ...stored]),
        add: (grants, lasting) =>
          store && (lasting === "always" || store.isSessions)
            ? store.add(grants)
            : Effect.sync(() => void (session = [...session, ...grants]))
      })
    })
}
