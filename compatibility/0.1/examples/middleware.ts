/** A house rule and an audit trail, as stages of every tool call. This agent may change the working folder. */
import { createAgent, defineMiddleware } from "@mortise/sdk"

const audit = defineMiddleware(async (call, next) => {
  const result = await next()
  console.log(result.isError ? "failed:" : "ok:", call.name, ...call.paths)
  return result
})

const noDebugger = defineMiddleware((call, next) => {
  const lines = call.diffs.flatMap((diff) => diff.hunks).flatMap((hunk) => hunk.lines)
  if (lines.some(({ text, type }) => type === "added" && /^\s*debugger\b/.test(text))) {
    throw new Error("This project allows no debugger statements.")
  }
  return next()
})

const { MORTISE_BASE_URL: baseUrl, MORTISE_MODEL: model = "" } = process.env
const agent = await createAgent({
  model,
  baseUrl,
  middleware: [audit, noDebugger],
  approve: ({ writesFiles }) => ({ type: writesFiles ? "once" : "deny" })
})
try {
  const { text } = await agent.run(process.argv[2] ?? "Write hello.js, which stops in the debugger and then greets.")
  console.log(text)
} finally {
  await agent.close()
}
