/** Where the database is, from what a user typed. */
import { orUndefined, SettingsError } from "@mortise/core"
import { Result } from "effect"
import * as Path from "node:path"

export type Address =
  | {
    readonly type: "postgres"
    readonly url: string
    /** A name, an address, or the folder of a Unix socket. */
    readonly host: string
    readonly port: number
    /** For messages: it has no password. */
    readonly name: string
  }
  | { readonly type: "sqlite"; readonly path: string; readonly name: string }

const USUAL_PORT = 5432
const FORMS = "Give it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, or as sqlite:FILE."

/** No message repeats the text, since it may hold a password. */
export const parseAddress = (given: string): Result.Result<Address, SettingsError> => {
  const text = given.trim()
  const refuse = (why: string) => Result.fail(new SettingsError({ message: `The database's address ${why}. ${FORMS}` }))
  if (/^sqlite:./i.test(text)) {
    const path = Path.resolve(text.replace(/^sqlite:(\/\/(?=\/))?/i, ""))
    return Result.succeed({ type: "sqlite", path, name: path })
  }
  if (!/^postgres(ql)?:\/\//i.test(text)) return refuse("is of no known kind")
  if (!URL.canParse(text)) return refuse("is not a URL. A password's special characters need percent-encoding")
  const url = new URL(text)
  const { hostname, href, pathname, searchParams } = url
  const host = searchParams.get("host") ?? orUndefined(() => decodeURIComponent(hostname.replace(/^\[|\]$/g, "")))
  if (!host) return refuse("names no host")
  const port = Number(searchParams.get("port") ?? (url.port || USUAL_PORT))
  if (!Number.isInteger(port) || port < 1 || port > 65_535) return refuse("has a port that is not from 1 to 65535")
  return Result.succeed({ type: "postgres", url: href, host, port, name: `${url.host || host}${pathname}` })
}
