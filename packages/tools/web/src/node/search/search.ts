import { clip } from "@mortise/core"
import { unescape } from "node:querystring"
import type { SearchQuery, SearchResult } from "../../Web.ts"
import type { Dial } from "../network/dial.ts"
import { isRedirect, send } from "../network/request.ts"
import { decodeBody } from "../page/body.ts"
import { WebError } from "../WebError.ts"
import { type Provider, PROVIDERS } from "./providers.ts"

export interface SearchOptions {
  readonly provider: keyof typeof PROVIDERS
  readonly baseUrl?: string | undefined
  readonly apiKey?: string | undefined
}

export const search = async (
  dial: Dial,
  options: SearchOptions,
  query: SearchQuery,
  signal: AbortSignal
): Promise<ReadonlyArray<SearchResult>> => {
  const provider: Provider = PROVIDERS[options.provider]
  const [baseUrl = "", apiKey] = [options.baseUrl ?? provider.baseUrl, options.apiKey?.trim()]
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new WebError(`The user must set web.search.baseUrl to the http or https address of ${provider.name}.`)
  }
  const { path, ...request } = provider.request(query, apiKey)
  const base = new URL(baseUrl)
  // People paste the address of the search page as often as that of the service.
  base.pathname = base.pathname.replace(/(\/(search|html))?\/*$/, "/")
  const url = new URL(path, base)
  const login = base.username && Buffer.from(unescape(`${base.username}:${base.password}`)).toString("base64")

  // The user chose this address, so it may be a private one.
  const { body, cut, headers, status } = await send(dial, {
    ...request,
    headers: { ...(login && { authorization: `Basic ${login}` }), ...request.headers },
    url,
    leeway: "any",
    timeoutMs: query.timeoutMs,
    signal
  })
  const text = decodeBody(headers["content-type"], body)
  const fail = (what: string) => new WebError(`${provider.name} ${apiKey ? what.replaceAll(apiKey, "[key]") : what}`)
  if (isRedirect(status, headers)) {
    throw fail(`redirects to ${clip(headers.location ?? "", 200)}. The user must correct web.search.baseUrl.`)
  }
  if (status !== 200) {
    const said = headers["content-type"]?.includes("json") ? ` It said: ${clip(text, 300)}` : ""
    throw fail(`answered HTTP ${status}. ${provider.statuses[status] ?? `Try again later.${said}`}`)
  }
  if (cut) throw fail(cut === "size" ? "sent too much. Ask for less." : "did not finish its answer. Try again.")
  const results = await provider.read(text, url, signal)
  if (!results) throw fail("sent no list of results. It may be refusing robots, or web.search.baseUrl may be wrong.")
  return results
}
