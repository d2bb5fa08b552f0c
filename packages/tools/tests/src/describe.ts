/** Judges a run, and puts it into words. */
import { Advice, byteLength, clip, describeBlock, describeExit, plural, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { posix } from "node:path"
import { type Run, RUNNERS } from "./execute.ts"
import { upFrom } from "./project/detect.ts"
import type { Project } from "./project/Project.ts"
import type { Failure, Place } from "./Report.ts"

/** `empty` and `broken` say nothing about the code: no test ran, or the run did not come to its end. */
export type Verdict = "passed" | "failed" | "empty" | "broken"

/** What runners say when they exit with an error only because they found nothing. */
const NOTHING_FOUND =
  /No test files found|No tests found|no tests ran|\d+ deselected|matched no packages|no packages to test/

export const judge = ({ exit, report, tail }: Run): Verdict => {
  if (exit.type !== "exited") return "broken"
  if (report.failed + report.errors > 0) return "failed"
  if (report.passed > 0) return exit.code === 0 ? "passed" : "failed"
  return exit.code === 0 || NOTHING_FOUND.test(tail) || (exit.code === 5 && report.skipped > 0) ? "empty" : "broken"
}

export const nameOf = ({ folder, framework }: Project): string =>
  `${framework === "go" || framework === "cargo" ? `${framework} test` : framework} in ${
    folder === "." ? "the root" : folder
  }`

export const describe = Effect.fnUntraced(function*(run: Run, maxBytes: number) {
  const { exit, project, report, tail } = run
  const { errors, failed, passed, skipped } = report
  const verdict = judge(run)
  const counts = `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}${
    errors > 0 ? `, ${plural(errors, "error")}` : ""
  }`
  const headline = verdict === "empty"
    ? skipped > 0 ? `No tests ran: ${skipped} skipped or filtered out` : "No tests found"
    : verdict !== "broken"
    ? counts
    : exit.type === "exited"
    ? "The runner could not run the tests"
    : `Did not finish${passed + failed + errors > 0 ? `, with ${counts} so far` : ""}`
  const parts = [`${nameOf(project)} (from ${project.evidence}): ${headline}.`]

  let room = maxBytes - 1000
  let shown = 0
  for (const failure of report.failures) {
    const text = yield* describeFailure(failure, project.folder)
    room -= byteLength(text) + 2
    if (room < 0) break
    parts.push(text)
    shown++
  }
  const hidden = failed + errors - shown
  if (hidden > 0) parts.push(`[${plural(hidden, "more failure")}. Narrow the run with path or filter to see them.]`)

  const isMissing = exit.type === "exited" && verdict === "broken" &&
    (exit.code === 127 || /No module named '?pytest\b/.test(tail))
  const isUnexplained = verdict === "broken" || (verdict === "failed" && report.failures.length === 0)
  if (verdict === "empty") parts.push("Check the path, the filter and the framework.")
  if (verdict === "failed" && isUnexplained) parts.push("The run failed, for a reason that is not in its report.")
  if (isUnexplained && tail !== "") parts.push(`The output ends:\n${tail}`)
  if (isMissing) parts.push(`${project.framework} seems not to be installed. ${RUNNERS[project.framework].install}`)
  if (exit.type === "timeout") parts.push("Raise timeout_ms, or narrow the run with path or filter.")
  const others = project.script?.others ?? []
  if (others.length > 0) parts.push(`[Not run from the test script: ${clip(others.join("; "), 300)}]`)
  const advice = yield* Advice
  parts.push(isUnexplained ? describeExit(exit, advice) : describeBlock(exit, advice).trimEnd())
  return parts.filter((part) => part !== "").join("\n\n")
})

/** Leads with the line in the test's own file, and names the project's other frames after the message. */
const describeFailure = Effect.fnUntraced(function*({ file, message, name, places }: Failure, folder: string) {
  const { root } = yield* Workspace
  const located = (yield* Effect.forEach(places, (place) => locate(place, folder))).filter((place) => !!place)
  const own = file === undefined ? undefined : (yield* locate({ file }, folder))?.file
  const lined = located.filter((place) => place.line !== undefined)
  const main = lined.find((place) => place.file === own) ?? lined[0] ?? located[0]
  const show = (place: Place) => `${place.file}${place.line === undefined ? "" : `:${place.line}`}`
  const elsewhere = new Set(located.filter((place) => place.file !== main?.file).map(show))
  return [
    ["FAIL", main && show(main), name].filter(Boolean).join(" "),
    ...message.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "").split("\n").filter((line) => line.trim()),
    ...[...elsewhere].slice(0, 3).map((place) => `at ${place}`)
  ].join("\n  ")
})

/** A runner's relative path starts at the project, or at a workspace above it. */
export const locate = Effect.fnUntraced(function*({ file, line }: Place, folder: string) {
  const workspace = yield* Workspace
  const written = file.startsWith("file://") ? decodeUrl(file) : file
  for (const base of upFrom(folder)) {
    const path = posix.relative(workspace.root, posix.resolve(workspace.root, base, written)) || "."
    if (/^\.\.(\/|$)/.test(path)) continue
    const stat = yield* Effect.orElseSucceed(workspace.stat(path), () => undefined)
    if (stat && stat.type !== "directory") return { file: path, line }
  }
  return undefined
})

const decodeUrl = (url: string) => {
  try {
    return decodeURIComponent(new URL(url).pathname)
  } catch {
    return url
  }
}
