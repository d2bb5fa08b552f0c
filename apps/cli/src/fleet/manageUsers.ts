/** The subcommands of `mortise users`. Whoever can reach the database may use them all. */
import { Database, type Fault } from "@mortise/fleet"
import * as Team from "@mortise/fleet/team"
import { Effect, Option } from "effect"
import { UsageError } from "../exit.ts"
import { printJson, printProgress, printResult, table } from "../output/terminal.ts"
import { needAddress } from "./flags.ts"

type Role = Parameters<typeof Team.setRole>[1]
type Refusal = Exclude<Effect.Error<ReturnType<typeof Team.addUser>>, Fault>
type Token = Effect.Success<ReturnType<typeof Team.revokeToken>>

interface Flags {
  readonly database: string | undefined
  readonly json: boolean
}
type Named = Flags & { readonly name: string }
type Lasting = Named & { readonly days: number | undefined }

const report = Effect.fnUntraced(function*<A>(
  flags: Flags,
  change: Effect.Effect<A, Refusal | Fault, Database>,
  inWords: (result: A) => string
) {
  const address = yield* needAddress(flags.database)
  const result = yield* Database.use(({ once, sql }) => once(sql.withTransaction(change))).pipe(
    Effect.provide(Database.layer({ address })),
    Effect.mapError((error) => "error" in error ? new UsageError({ message: error.message }) : error)
  )
  if (flags.json) printJson(result)
  else printResult(inWords(result))
})

const dayOf = (time: string) => time.slice(0, 10)

/** The token alone goes to standard output, for a script to take. */
const showToken = ({ expiresAt, id, token, user }: Token & { readonly token: string }) => {
  printProgress(`Token ${id} of ${user}, good until ${dayOf(expiresAt)}. It is shown only this once:\n`)
  return `${token}\n`
}

export const add = ({ role = "member", ...flags }: Lasting & { readonly role: Role | undefined }) =>
  report(
    flags,
    Effect.andThen(Team.addUser({ name: flags.name, role }), Team.issueToken(flags.name, flags.days)),
    showToken
  )

export const issue = (flags: Lasting) => report(flags, Team.issueToken(flags.name, flags.days), showToken)

export const list = (flags: Flags) =>
  report(flags, Team.listUsers, (users) =>
    table(users.map(({ name, role }) => [name, role])) ||
    'There is no user yet. Add one with "mortise users add NAME --role admin".\n')

export const changeRole = (flags: Named & { readonly role: Role }) =>
  report(flags, Team.setRole(flags.name, flags.role), ({ name, role }) => `${name} now has the role ${role}.\n`)

export const remove = (flags: Named) =>
  report(
    flags,
    Team.removeUser(flags.name),
    ({ name }) => `Removed ${name} and their tokens. Their sessions and batches stay, with no owner.\n`
  )

const rowOf = ({ createdAt, expiresAt, id, user }: Token) => [
  id,
  user,
  `made ${dayOf(createdAt)}`,
  `${Date.parse(expiresAt) > Date.now() ? "good until" : "expired"} ${dayOf(expiresAt)}`
]

export const tokens = (flags: Flags & { readonly name: Option.Option<string> }) =>
  report(flags, Team.listTokens(Option.getOrUndefined(flags.name)), (all) => table(all.map(rowOf)) || "No token.\n")

export const revoke = (flags: Flags & { readonly id: string }) =>
  report(flags, Team.revokeToken(flags.id), ({ id, user }) => `Revoked token ${id} of ${user}.\n`)
