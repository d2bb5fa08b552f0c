/** OAuth tokens, in the state folder. Each address has a file of its own, so that two refreshes cannot undo each other. */
import { type LoginStore, McpFailure } from "@mortise/adapters-mcp"
import { Effect, Schema } from "effect"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { homeOf, type Place } from "../Place.ts"
import { stateFile } from "./stateFile.ts"

const Stored = Schema.Struct({
  client: Schema.Struct({ client_id: Schema.String }),
  tokens: Schema.Struct({ access_token: Schema.String, token_type: Schema.String })
})

export const loginStore = (place: Place, url: URL): LoginStore => {
  const name = createHash("sha256").update(url.href).digest("hex").slice(0, 32)
  const file = Path.join(homeOf(place), "mcp-logins", `${name}.json`)
  const failure = ({ message }: { readonly message: string }) => new McpFailure({ message })

  const stored = stateFile(file, Stored, ", and log in again")
  const remove = Effect.try({
    try: () => Fs.rmSync(file, { force: true }),
    catch: (error) => failure({ message: `${file} cannot be removed: ${String(error)}.` })
  })

  const read = Effect.mapError(stored.read, failure)
  // Reading first leaves a newer file untouched.
  return {
    read,
    write: (login) => Effect.andThen(read, login ? Effect.mapError(stored.write(login), failure) : remove)
  }
}
