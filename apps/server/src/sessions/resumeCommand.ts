import { shellQuote } from "@mortise/core"
import { chosenProfile, type Setup } from "@mortise/remote"
import * as Path from "node:path"
import type { Session } from "./Session.ts"

const word = (text: string) => /^[\w@%+:,./-]+$/.test(text) ? text : shellQuote(text)

const providerOf = (model: unknown) => typeof model === "string" ? model.split("/", 1).join() : undefined

/** Opens the session from any terminal on the server's machine, with the model and the chosen profile that it has here. */
export const resumeCommand = ({ options }: Setup["Service"], { events, id }: Session): string => {
  const { baseUrl, cwd = ".", env, home } = options
  const state = home ?? env?.["MORTISE_HOME"]
  const words = state ? [`MORTISE_HOME=${word(Path.resolve(state))}`, "mortise"] : ["mortise"]

  const choice = events.findLast((event) => event.type === "choice" && event.model !== undefined)
  const model = choice?.type === "choice" ? choice.model : options.model
  if (typeof model === "string") words.push("--model", word(model))
  // An address with a user or a query may hold a key.
  const isShown = baseUrl && !/[@?]/.test(baseUrl) && providerOf(model) === providerOf(options.model)
  if (isShown) words.push("--base-url", word(baseUrl))
  const profile = chosenProfile(events, options.profile)
  if (profile) words.push("--profile", profile)
  return `cd ${word(Path.resolve(cwd))} && ${words.join(" ")} --resume ${word(id)}`
}
