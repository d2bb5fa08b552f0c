import { createTools } from "@mortise/sdk"

const tools = await createTools({ cwd: "my-project" })
try {
  console.log((await tools.list()).map((tool) => tool.name))
  console.log((await tools.call("grep", { pattern: "TODO" })).content)
} finally {
  await tools.close()
}
