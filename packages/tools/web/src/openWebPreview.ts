import { SessionLog, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { hostsOf, parseUrl } from "./urls.ts"
import { Web } from "./Web.ts"

export const openWebPreview = Tool.make({
  name: "open_web_preview",
  kind: "fetch",
  readOnly: false,
  online: true,
  description: "Show a web page, such as a development server's, to the user. To see it yourself, use browser.",
  input: Schema.Struct({ url: Schema.NonEmptyString }),
  access: ({ url }) => ({ harmless: true, hosts: hostsOf(url) }),
  run: Effect.fnUntraced(function*(input) {
    const [web, url] = [yield* Web, yield* Effect.fromResult(parseUrl(input.url))]
    if (yield* web.isSandboxed(url)) {
      return {
        isError: true,
        content: `The server at ${url.host} runs in the sandbox, whose network the user's browser cannot reach. ` +
          "Start it again with background_bash and unsandboxed: true, then repeat this call."
      }
    }
    yield* (yield* SessionLog).append({ type: "page", url: url.href })
    const place = yield* web.show(url)
    return place === undefined
      ? `No browser could be opened here. Give the user this link: ${url.href}`
      : `${place === "panel" ? "Showing" : "Opened"} ${url.href} in ${
        place === "panel" ? "a panel" : "the user's browser"
      }.`
  })
})
