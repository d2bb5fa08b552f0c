import { createAgent } from "@mortise/sdk"

const agent = await createAgent({ model: "ollama/NAME", cwd: "my-project" })
try {
  console.log((await agent.run("What does this project do?")).text)
} finally {
  await agent.close()
}
