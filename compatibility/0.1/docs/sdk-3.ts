import { createAgent } from "@mortise/sdk"
import { createInterface } from "node:readline/promises"

const terminal = createInterface({ input: process.stdin, output: process.stdout })
const agent = await createAgent({
  model: "ollama/NAME",
  async approve({ reasons, tool }, { signal }) {
    const answer = await terminal.question(`Allow ${tool} (${reasons.join("; ")})? `, { signal })
    return { type: answer === "y" ? "once" : "deny" }
  }
})
try {
  await agent.run("fix the failing test", { onEvent: (event) => event.type === "text" && process.stdout.write(event.delta) })
  console.log(`\nTo go on, pass resume: "${agent.sessionId}"`)
} finally {
  terminal.close()
  await agent.close()
}
