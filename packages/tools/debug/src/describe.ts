/** What a model is told of a program: enough at each stop that it seldom has to ask for more. */
import { clip, describeWithheld, Sandbox, secrecy, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { readLines } from "./breakpoints.ts"
import type { BreakpointState, DebugSession, Frame, Variable } from "./Debuggers.ts"

const LINES_AROUND = 2
const MAX_LOCALS = 20
const MAX_THREADS = 30

const relative = (root: string, path: string) => (path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path)

export const formatFrame = (root: string, { id, line, name, path }: Frame): string =>
  `${clip(name, 200)} at ${
    path === undefined ? "an unknown place" : `${relative(root, path)}:${line}`
  } [frame_id ${id}]`

export const formatValue = ({ reference, type, value }: Variable, maxBytes: number): string =>
  clip(value, maxBytes) + (type && !value.includes(type) ? ` (${clip(type, 80)})` : "") +
  (reference === undefined ? "" : ` [reference ${reference}]`)

export const describeVariables = (session: DebugSession, reference: number, count: number, start = 0) =>
  Effect.map(session.variables(reference, { start, count }), ({ items, total }) => {
    const next = start + items.length
    return [
      ...items.map((it) => `  ${clip(it.name, 100)} = ${formatValue(it, 200).replace(/\s*\n\s*/g, " ")}`),
      ...next < total
        ? [`  [${total - next} more: debug_get_variables with reference=${reference} start=${next}.]`]
        : []
    ]
  })

const formatBreakpoint = (root: string, { condition, line, path, problem, setAt }: BreakpointState) =>
  `  ${relative(root, path)}:${line}${condition ? ` if ${clip(condition, 200)}` : ""}${
    setAt === undefined
      ? ` is not set${problem ? `: ${clip(problem, 300)}` : ""}`
      : setAt === line
      ? ""
      : ` moved to line ${setAt}`
  }`

/** With `whole`, it lists the threads and every breakpoint, and otherwise only breakpoints that are not set. */
export const describeState = Effect.fnUntraced(function*(session: DebugSession, { whole }: { whole: boolean }) {
  const { root } = yield* Workspace
  const status = session.status()
  const lines = status.type === "ended"
    ? [`The program ${status.how}`]
    : status.type === "running"
    ? ["The program is running. Wait with debug_get_state and wait_ms, or pause or stop it with debug_control."]
    : [
      `Stopped in thread ${status.threadId}: ${status.reason}.`,
      ...yield* Effect.catch(describeStop(session), ({ message }) => Effect.succeed([`[${message}]`]))
    ]
  const section = (title: string, rows: ReadonlyArray<string>) => rows.length > 0 && lines.push(`${title}:`, ...rows)

  const threads = whole && status.type === "stopped" ? yield* Effect.orElseSucceed(session.threads, () => []) : []
  if (threads.length > 1) {
    section(
      `Threads (${threads.length})`,
      threads.slice(0, MAX_THREADS).map(({ id, name }) => `  ${id} ${clip(name, 100)}`)
    )
  }
  const shown = session.breakpoints().filter(({ setAt }) => whole || setAt === undefined)
  section("Breakpoints", shown.map((it) => formatBreakpoint(root, it)))
  section("Output", [session.takeOutput().trimEnd()].filter(Boolean))
  const hasFailed = status.type === "ended" && /^exited with code [^0]/.test(status.how)
  return [...lines, ...hasFailed ? yield* describeSecrets : []].join("\n")
})

const describeSecrets = Effect.gen(function*() {
  const { root } = yield* Workspace
  const exit = { type: "exited", code: 1 } as const
  const withheld = yield* (yield* Sandbox).withheld({ argv: [], cwd: root, writable: [root], output: "", exit })
  return withheld ? [`[${describeWithheld(withheld)} To ask the user for one, name it in debug_start's secrets.]`] : []
})

const describeStop = Effect.fnUntraced(function*(session: DebugSession) {
  const workspace = yield* Workspace
  const exception = yield* session.exception
  const frame = yield* frameInFocus(session, undefined)
  const lines = exception ? [clip(exception, 2000)] : []
  if (!frame) return lines
  lines.push(formatFrame(workspace.root, frame))

  const { isUnsearched } = yield* secrecy
  const source = yield* workspace.resolve(frame.path ?? ".").pipe(
    Effect.flatMap((path) => (isUnsearched(path) ? Effect.succeed([]) : readLines(path))),
    Effect.orElseSucceed(() => [])
  )
  for (
    let at = Math.max(1, frame.line - LINES_AROUND);
    at <= Math.min(source.length, frame.line + LINES_AROUND);
    at++
  ) {
    lines.push(`${at === frame.line ? ">" : " "}${at}\t${clip(source[at - 1] ?? "", 200)}`)
  }
  const scopes = (yield* session.scopes(frame.id)).filter(({ isLocal }) => isLocal)
  const locals = (yield* Effect.forEach(scopes, (it) => describeVariables(session, it.reference, MAX_LOCALS))).flat()
  return locals.length > 0 ? [...lines, "Locals:", ...locals] : lines
})

/** A panic or a pause leaves the runtime's own frames on top, so there the project's innermost one is meant. */
export const frameInFocus = Effect.fnUntraced(function*(session: DebugSession, threadId: number | undefined) {
  const { root } = yield* Workspace
  const frames = yield* session.stack(threadId, { start: 0, count: 20 })
  const status = session.status()
  const isAimed = status.type === "stopped" && /step|breakpoint/.test(status.reason) &&
    (threadId ?? status.threadId) === status.threadId
  return (isAimed ? undefined : frames.find(({ path }) => path?.startsWith(`${root}/`))) ?? frames[0]
})
