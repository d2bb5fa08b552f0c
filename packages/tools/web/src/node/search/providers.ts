/** The search services, each as the request to send and a reading of its answer. */
import { clip } from "@mortise/core"
import { Option, Schema } from "effect"
import type { SearchQuery, SearchResult } from "../../Web.ts"
import { parseHtml } from "../page/parseHtml.ts"
import { WebError } from "../WebError.ts"

export interface Provider {
  readonly name: string
  readonly baseUrl?: string
  request(query: SearchQuery, apiKey: string | undefined): {
    /** Relative to the base URL. */
    readonly path: string
    readonly headers: Readonly<Record<string, string>>
    readonly body?: string
  }
  /** The cause and the next step, for statuses whose meaning is known. */
  readonly statuses: Readonly<Record<number, string>>
  /** Nothing, if the answer does not have the service's shape. */
  read(body: string, url: URL, signal: AbortSignal): Promise<ReadonlyArray<SearchResult> | undefined>
}

const text = Schema.optional(Schema.NullOr(Schema.String))
const decodeJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Struct({
  results: Schema.Array(Schema.Struct({ url: text, title: text, content: text, raw_content: text })),
  unresponsive_engines: Schema.optional(Schema.Array(Schema.Unknown))
})))

/** SearXNG and Tavily name their fields alike. */
const readJson = async (body: string) => {
  const answer = Option.getOrUndefined(decodeJson(body))
  if (answer?.results.length === 0 && answer.unresponsive_engines?.length) {
    const engines = clip(JSON.stringify(answer.unresponsive_engines), 300)
    throw new WebError(`There are no results, but some engines did not answer: ${engines}. Try again later.`)
  }
  return answer?.results.map(({ content, raw_content, title, url }) => ({
    title: title ?? "",
    url: url ?? "",
    snippet: content ?? "",
    content: raw_content ?? undefined
  }))
}

const ROBOT = "It takes this machine for a robot. Wait, or have the user choose another web.search.provider."
const CREDITS = "The account's credits are used up. Tell the user."

export const PROVIDERS = {
  duckduckgo: {
    name: "DuckDuckGo",
    baseUrl: "https://html.duckduckgo.com",
    request: (query) => ({
      path: "html/",
      headers: { "accept": "text/html", "content-type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams({ q: query.text }).toString()
    }),
    statuses: { 202: ROBOT, 403: ROBOT },
    read: async (html, url, signal) => await parseHtml({ read: "duckDuckGo", html, url: url.href }, signal) ?? undefined
  },
  searxng: {
    name: "SearXNG",
    request: (query) => ({
      path: `search?${new URLSearchParams({ q: query.text, format: "json" }).toString()}`,
      headers: { accept: "application/json" }
    }),
    statuses: { 403: "The user must add json to search.formats in its settings.yml." },
    read: readJson
  },
  tavily: {
    name: "Tavily",
    baseUrl: "https://api.tavily.com",
    request(query, apiKey) {
      if (!apiKey) throw new WebError("Tavily needs a key. The user must set TAVILY_API_KEY.")
      return {
        path: "search",
        headers: { "authorization": `Bearer ${apiKey}`, "content-type": "application/json" },
        body: JSON.stringify({
          query: query.text,
          max_results: query.maxResults,
          include_raw_content: query.withContent
        })
      }
    },
    statuses: { 401: "The user must check TAVILY_API_KEY.", 432: CREDITS, 433: CREDITS },
    read: readJson
  }
} satisfies Record<string, Provider>
