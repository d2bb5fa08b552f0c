import { createAgent } from "@mortise/sdk"

const agent = await createAgent({ model: "ollama/NAME", cwd: "my-project", profile: "trusted" })
try {
  const { text } = await agent.run("fix the failing test", { onEvent: (event) => console.error(event.type) })
  console.log(text)
} finally {
  await agent.close()
}
