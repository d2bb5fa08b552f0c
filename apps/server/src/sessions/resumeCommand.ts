import { shellQuote } from "@mortise/core"
import type { Setup } from "@mortise/remote"
import * as Path from "node:path"

const word = (text: string) => /^[\w@%+:,./-]+$/.test(text) ? text : shellQuote(text)

/** With a session's id after it, this opens that session from any terminal on the server's machine, with its model. */
export const resumeCommand = ({ options: { baseUrl, env, home, model } }: Setup["Service"], root: string): string => {
  const state = home ?? env?.["MORTISE_HOME"]
  const words = state ? [`MORTISE_HOME=${word(Path.resolve(state))}`, "mortise"] : ["mortise"]
  if (typeof model === "string") words.push("--model", word(model))
  // An address with a user or a query may hold a key.
  if (baseUrl && !/[@?]/.test(baseUrl)) words.push("--base-url", word(baseUrl))
  return `cd ${word(root)} && ${words.join(" ")} --resume`
}
