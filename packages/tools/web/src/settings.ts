import { Setting } from "@mortise/core"
import { Schema } from "effect"

const { key, words } = Setting

/** Only Tavily gets it, and no command. */
export const SEARCH_KEY = "TAVILY_API_KEY"

export const WebSettings = Schema.Struct({
  allowPrivateHosts: key(words, "Private hosts that may be reached: HOST, HOST:PORT, *.DOMAIN, a CIDR range, or *."),
  trustProxy: key(Schema.Boolean, "Gives a proxy names, not checked addresses. It must then keep private hosts out."),
  search: Schema.optionalKey(Schema.Struct({
    provider: key(
      Schema.Literals(["duckduckgo", "searxng", "tavily"]),
      `Unless given: searxng with a baseUrl, else tavily with ${SEARCH_KEY}, else duckduckgo.`
    ),
    baseUrl: key(Schema.NonEmptyString, "The provider's address. SearXNG has no default.")
  })),
  browser: Schema.optionalKey(Schema.Struct({
    path: key(Schema.NonEmptyString, "Chromium, Chrome or Edge. The first on PATH unless given."),
    headless: key(Schema.Boolean, "false shows its window."),
    sandbox: key(Schema.Boolean, "Chromium's own sandbox. On unless Mortise runs as root.")
  }))
})
