/** What a person is told of how a call went. Its result is written for the model, and is not quoted whole. */
import type { CallItem } from "./items.ts"

/** A word or two, or nothing for a call that simply worked. */
export const outcomeOf = ({ files, label, result, reverted = [], state }: CallItem): string => {
  switch (state) {
    case "done":
      if (label.kind === "plan") return "accepted"
      if (reverted.length > 0) return "partly reverted"
      return files ? "applied" : ""
    case "failed":
      if (result?.exitCode) return `exit code ${result.exitCode}`
      return files ? "not applied" : "failed"
    case "denied":
      return label.kind === "plan" && result?.output.startsWith("The plan") ? "changes asked for" : "not allowed"
    case "cut_off":
      return "cut off"
    default:
      return state
  }
}

/** Why it was denied, was cut off or failed, where there is more to say than its outcome. */
export const reasonOf = ({ decision, hasBegun, result, state }: CallItem): string => {
  if (state === "cut_off") {
    const mayHaveBegun = hasBegun === true || result?.output.includes("It may have done") === true
    return mayHaveBegun ? "It may have done some or all of its work." : "It had not begun."
  }
  if (state === "denied") {
    if (decision?.allowed !== false) return quote(/The user says: (.*)/s.exec(result?.output ?? "")?.[1])
    if (decision.by === "user") return quote(/^The user denied [^:]*: (.*)/s.exec(decision.reason)?.[1])
    if (decision.by === "plan") return "Nothing may be changed until a plan is accepted."
    if (decision.by === "nobody") return "It needed approval, and nobody could be asked."
    return causeOf(decision.reason).replace(/\b(T|t)he user's/, (_, first) => first === "T" ? "Your" : "your")
  }
  if (state !== "failed" || !result?.isError) return ""
  // A command that was stopped says why in brackets, after its output.
  return /\[((?:Timed out|Killed)[^\n]*)\]$/.exec(result.output.slice(-200))?.[1] ?? causeOf(result.output)
}

const quote = (words: string | undefined) => words === undefined ? "" : `“${words}”`

/** These come before the cause. */
const PREFACE = /^(?:Nothing was changed|\S+ was not run)\.\s+(?=\S)/
const ADVICE_IN_BRACKETS = / \((?:[^()]*; )?use .*\)\.$/

/** What went wrong. A tool's message says that in its first sentence, and goes on with advice for the model. */
export const causeOf = (message: string): string => {
  const text = message.slice(0, 1000).trim().replace(PREFACE, "")
  const withoutQuotes = text.replace(/"[^"\n]*"/g, (quoted) => "_".repeat(quoted.length))
  const end = withoutQuotes.search(/[.?!]\s/)
  return (end === -1 ? text : text.slice(0, end + 1)).replace(ADVICE_IN_BRACKETS, ".")
}

const NUMBERED = /^\d+\t/
/** Remarks in brackets, such as an exit code or how to read on. */
const REMARK = /^\[(?:exit code \d+|[A-Z][a-z]* .*[^\]]\.)\]$/

/** The lines that a call read, found or printed, without the heading and the remarks that the model gets with them. */
export const countLines = ({ label, result }: CallItem): number => {
  if (!result?.output) return 0
  const lines = result.output.replace(/\n$/, "").split("\n")
  if (label.kind === "read" && NUMBERED.test(lines[1] ?? "")) return lines.filter((line) => NUMBERED.test(line)).length
  return lines.findLastIndex((line) => !REMARK.test(line)) + 1
}
