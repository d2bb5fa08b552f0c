/** A provider, for --model gateway/NAME, and a listener that keeps a tally of what each run used. */
import { connectModel } from "@mortise/sdk"
import { appendFile } from "node:fs/promises"

const { GATEWAY_KEY, GATEWAY_TALLY, GATEWAY_URL } = process.env

export default {
  name: "gateway",
  providers: {
    gateway: (name) => connectModel({ model: `openai-compatible/${name}`, baseUrl: GATEWAY_URL, apiKey: GATEWAY_KEY })
  },
  async onEvent(event) {
    if (event.type !== "done" || GATEWAY_TALLY === undefined) return
    await appendFile(GATEWAY_TALLY, `${event.outcome} after ${event.steps} steps\n`)
  }
}
