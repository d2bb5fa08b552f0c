/** `mortise users`: who may use a fleet's servers. */
import { Effect } from "effect"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import { count, database, json, optional } from "../flags.ts"

const ROLES = ["viewer", "member", "admin"] as const

const load = Effect.promise(() => import("../fleet/manageUsers.ts"))
const common = { database, json }
const named = { name: Argument.String("name"), ...common }
const days = optional(count("days", 1), "How long the token lasts (default: 90)")
const role = optional(Flag.withMetavar(Flag.Literals("role", ROLES), "ROLE"), "viewer, member (the default) or admin")

const subcommands = [
  Command.make("add", { ...named, role, days }, (flags) => Effect.flatMap(load, ({ add }) => add(flags)))
    .pipe(Command.withDescription("Add a user, and print their first token")),
  Command.make("list", common, (flags) => Effect.flatMap(load, ({ list }) => list(flags)))
    .pipe(Command.withDescription("List the users")),
  Command.make(
    "role",
    { ...named, role: Argument.Literals("role", ROLES) },
    (flags) => Effect.flatMap(load, ({ changeRole }) => changeRole(flags))
  ).pipe(Command.withDescription("Make a user a viewer, a member or an admin")),
  Command.make("remove", named, (flags) => Effect.flatMap(load, ({ remove }) => remove(flags)))
    .pipe(Command.withDescription("Remove a user and their tokens")),
  Command.make("token", { ...named, days }, (flags) => Effect.flatMap(load, ({ issue }) => issue(flags)))
    .pipe(Command.withDescription("Print a new token for a user")),
  Command.make(
    "tokens",
    { name: Argument.optional(Argument.String("name")), ...common },
    (flags) => Effect.flatMap(load, ({ tokens }) => tokens(flags))
  ).pipe(Command.withDescription("List the tokens of a user, or of all")),
  Command.make(
    "revoke",
    { id: Argument.String("id"), ...common },
    (flags) => Effect.flatMap(load, ({ revoke }) => revoke(flags))
  ).pipe(Command.withDescription("Revoke a token, at once and on every server"))
] as const

export const users = Command.make("users").pipe(
  Command.withDescription("Manage the users and tokens of a fleet"),
  Command.withSubcommands(subcommands)
)
