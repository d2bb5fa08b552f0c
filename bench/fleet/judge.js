/** What must hold of one session after any faults. Each function gives a sentence for each breach. */
import { createHash } from "node:crypto"
import { git, MAY_HAVE_BEGUN, NOT_BEGUN } from "./task.js"

/** @typedef {{ sequence: number, epoch: number, length: number, events: string }} Write */

/** @type {(checks: Record<string, boolean>) => Array<string>} */
const unless = (checks) => Object.keys(checks).filter((breach) => !checks[breach])

/** @type {(writes: ReadonlyArray<Write>) => Array<any>} */
export const eventsOf = (writes) => writes.flatMap(({ events }) => JSON.parse(events))

/**
 * Each of the model's replies, with its call's events.
 * @param {Array<any>} events
 */
export const repliesOf = (events) => {
  /** @type {Array<{ text: string, isAnswer: boolean, calls: Array<any>, results: Array<any>, isAllowed: boolean }>} */
  const replies = []
  let text = ""
  for (const event of events) {
    const last = replies.at(-1)
    if (event.type === "text") text += event.delta
    if (event.type === "reply") {
      replies.push({ text, isAnswer: event.finishReason === "stop", calls: [], results: [], isAllowed: false })
    }
    if (event.type === "reply" || event.type === "resume" || event.type === "retry") text = ""
    if (event.type === "tool_call") last?.calls.push(event)
    if (event.type === "tool_result") last?.results.push(event)
    if (event.type === "decision" && event.allowed && last) last.isAllowed = true
  }
  return replies
}

/** @param {ReadonlyArray<Write>} writes @param {Array<{ id: string, data: string }>} received */
export const judgeStream = (writes, received) => {
  const lines = eventsOf(writes).map((event) => JSON.stringify(event))
  return unless({
    [`the client got ${received.length} of ${lines.length} events`]: received.length === lines.length,
    "the client's events differ from the log": received.every(({ data, id }, at) =>
      id === `${at}` && data === lines[at]
    )
  })
}

/** @param {ReadonlyArray<Write>} writes @param {{ steps: number, prompts: number }} expected */
export const judgeLog = (writes, { prompts, steps }) => {
  const events = eventsOf(writes)
  const replies = repliesOf(events)
  const ofType = (/** @type {string} */ type) => events.filter((event) => event.type === type)
  const isCutOff = (/** @type {any} */ { content }) => content.includes(MAY_HAVE_BEGUN) || content.includes(NOT_BEGUN)
  const failure = ofType("error")[0]?.message ??
    ofType("tool_result").find((result) => (result.isError || result.exitCode) && !isCutOff(result))?.content
  const taken = replies.flatMap(({ isAnswer, results: [result], text }) => {
    if (text.startsWith("Check")) return result?.content.startsWith("there") ? [text.replace("Check", "Step")] : []
    return isAnswer || (result && !isCutOff(result)) ? [text] : []
  })
  return unless({
    "its writes have a gap, or an older epoch follows a newer": writes.every((write, at) =>
      write.sequence === at && write.epoch >= (writes[at - 1]?.epoch ?? 0) &&
      write.length === (writes[at - 1]?.length ?? 0) + eventsOf([write]).length
    ),
    "it does not begin once": ofType("session").length === 1,
    [`it has ${ofType("user").length} of ${prompts} prompts`]: ofType("user").length === prompts,
    "not every run completed once": ofType("done").map(({ outcome }) => outcome).join() ===
      Array(prompts).fill("completed").join(),
    "a call does not have exactly one result": replies.every(({ calls, results }) =>
      calls.length <= 1 && results.length === calls.length && results[0]?.id === calls[0]?.id
    ),
    [`something failed: ${failure}`]: failure === undefined,
    [`its steps were ${taken.join(", ")}`]: taken.length === steps &&
      taken.every((text, at) => text === `Step ${at}`)
  })
}

/**
 * @param {ReadonlyArray<Write>} writes
 * @param {Array<{ sent: number, cameBack: boolean }>} answers
 * @param {boolean} asks
 */
export const judgeAnswers = (writes, answers, asks) => {
  const events = eventsOf(writes)
  const approved = events.filter(({ by, type }) => type === "decision" && by === "user").length
  const named = events.flatMap(({ request, type }) => type === "answer" ? [request] : [])
  return unless({
    "an approval was asked again after its answer was taken": answers.every(({ cameBack }) => !cameBack),
    [`${approved} calls were approved by ${answers.length} answers`]: approved >= (asks ? 2 : 0) &&
      approved <= answers.filter(({ sent }) => sent > 0).length,
    "an answer is not logged exactly once": new Set(named).size === named.length && named.length >= approved
  })
}

/**
 * `runs` is what the witness has counted.
 * @param {string} name
 * @param {ReadonlyArray<Write>} writes
 * @param {Map<string, number>} runs
 */
export const judgeCalls = (name, writes, runs) => {
  const replies = repliesOf(eventsOf(writes))
  const callOf = (/** @type {typeof replies[0]} */ { calls }) =>
    /witness\/([\w-]+)/.exec(JSON.stringify(calls))?.[1] ?? ""
  const begun = new Set(replies.filter(({ isAllowed }) => isAllowed).map(callOf))
  const finished = replies.filter((reply) => callOf(reply) !== "" && reply.results[0]?.isError !== true).map(callOf)
  return [
    ...[...runs].filter(([call]) => call.startsWith(`${name}-`)).flatMap(([call, count]) =>
      unless({ [`${call} ran ${count} times`]: count === 1, [`${call} ran, but is not in the log`]: begun.has(call) })
    ),
    ...finished.filter((call) => !runs.has(call)).map((call) => `${call} has a result, but never ran`)
  ]
}

/** @param {string} repository @param {string} branch @param {import("./task.js").Files} files */
export const judgeBranch = (repository, branch, files) => {
  const expected = Object.entries(files).map(([path, text]) => {
    const id = createHash("sha1").update(`blob ${text.length}\0${text}`).digest("hex")
    return `${path.endsWith("*") ? "100755" : "100644"} blob ${id}\t${path.replace("*", "")}`
  })
  if (git(repository, "branch", "--list", branch) === "") return ["its branch was not pushed"]
  const found = git(repository, "ls-tree", "-r", branch).trim().split("\n")
  const differing = [...found.filter((it) => !expected.includes(it)), ...expected.filter((it) => !found.includes(it))]
  return [...new Set(differing.map((line) => `${line.split("\t")[1]} is not as expected`))]
}
