/** Where the database is, from what a user typed. */
import { SettingsError } from "@mortise/core"
import { Result } from "effect"
import * as Path from "node:path"

export type Address =
  | {
    readonly type: "postgres"
    readonly url: string
    /** For messages: it has no password. */
    readonly name: string
  }
  | { readonly type: "sqlite"; readonly path: string; readonly name: string }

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
  const { host, href, pathname, searchParams } = new URL(text)
  const place = host || searchParams.get("host")
  if (!place) return refuse("names no host")
  return Result.succeed({ type: "postgres", url: href, name: `${place}${pathname}` })
}
