/**
 * The user's own commands at the moments of a session. Their input and their JSON answers use the names that other
 * agents' hooks have made usual, so that one script can serve both.
 */
import {
  clip,
  type Lifecycle,
  ownSnapshots,
  parseJson,
  type Sandbox,
  Secrets,
  SessionLog,
  Workspace
} from "@mortise/core"
import { Effect, Predicate, Result } from "effect"
import { type HookCommand, makeRunHook } from "./runHook.ts"

export interface SessionHooks {
  readonly sessionStart?: ReadonlyArray<HookCommand> | undefined
  readonly prompt?: ReadonlyArray<HookCommand> | undefined
  readonly beforeCompaction?: ReadonlyArray<HookCommand> | undefined
  readonly runEnd?: ReadonlyArray<HookCommand> | undefined
}

/** What a hook said, under its name. An objection comes of failing, or of answering `{"decision": "block"}`. */
interface Answer {
  readonly objects: boolean
  readonly text: string
}

const END_BYTES = 5000
/** Beyond this, standard output is dropped. It is far more than the agent passes on. */
const MAX_STDOUT_LENGTH = 200_000

export const makeSessionHooks = Effect.fnUntraced(function*(
  hooks: SessionHooks = {}
): Effect.fn.Return<Lifecycle, never, Sandbox | SessionLog | Workspace> {
  const log = yield* SessionLog
  const { root } = yield* Workspace
  const snapshots = yield* ownSnapshots
  const { learn, mask } = yield* Secrets
  const runHook = yield* makeRunHook

  const ask = Effect.fnUntraced(function*(hook: HookCommand, moment: object): Effect.fn.Return<Answer> {
    let stdout = ""
    const { failed, name, output } = yield* runHook(
      hook,
      { session_id: log.id, cwd: root, ...moment },
      {
        endBytes: END_BYTES,
        onStandardOutput(text) {
          if (stdout.length < MAX_STDOUT_LENGTH) stdout += text
        }
      }
    )
    if (failed) return { objects: true, text: `The user's ${name} failed:\n${output}` }
    const { objects, text } = readAnswer(stdout.replaceAll("\0", " ").trim())
    if (objects) return { objects, text: `The user's ${name} objects:\n${text}` }
    return { objects, text: text && `From the user's ${name}:\n${text}` }
  })

  /** For a moment that no hook can stop: an objection only warns the user. */
  const gather = Effect.fnUntraced(function*(list: ReadonlyArray<HookCommand> = [], moment: object) {
    const texts: Array<string> = []
    for (const hook of list) {
      const { objects, text } = yield* ask(hook, moment)
      if (objects) yield* warn(text)
      else texts.push(text)
    }
    return joined(texts)
  })

  const warn = Effect.fnUntraced(function*(text: string) {
    yield* learn(root, "full")
    yield* log.append({ type: "warning", message: clip(mask(text), 3 * END_BYTES) })
  })

  /** A hook at the end of a run is often a formatter. What it changes belongs to the turn, and is undone with it. */
  const recorded = <A>({ command }: HookCommand, effect: Effect.Effect<A>) =>
    snapshots?.around({ session: log.id, position: log.state().length - 1, command }, effect) ?? effect

  return {
    sessionStart: ({ isResumed }) =>
      gather(hooks.sessionStart, { hook_event_name: "SessionStart", source: isResumed ? "resume" : "startup" }),

    prompt: Effect.fnUntraced(function*(prompt) {
      const texts: Array<string> = []
      for (const hook of hooks.prompt ?? []) {
        const { objects, text } = yield* ask(hook, { hook_event_name: "UserPromptSubmit", prompt: prompt.text })
        if (objects) return { refusal: text }
        texts.push(text)
      }
      return { context: joined(texts) }
    }),

    beforeCompaction: ({ focus = "", reason }) =>
      gather(hooks.beforeCompaction, {
        hook_event_name: "PreCompact",
        trigger: reason === "asked" ? "manual" : "auto",
        custom_instructions: focus
      }),

    runEnd: Effect.fnUntraced(function*({ sendBacks, text: answer }) {
      const moment = { hook_event_name: "Stop", stop_hook_active: sendBacks > 0, last_assistant_message: answer }
      for (const hook of hooks.runEnd ?? []) {
        yield* log.flush
        const { objects, text } = yield* recorded(hook, ask(hook, moment))
        if (objects) return text
      }
      return undefined
    })
  }
})

const joined = (texts: ReadonlyArray<string>) => texts.filter(Boolean).join("\n\n")

/** Output is plain text, unless it is a JSON object with one of the two keys that make it an answer. */
const readAnswer = (stdout: string): Answer => {
  const json = Result.getOrUndefined(parseJson(stdout))
  if (!Predicate.isObject(json)) return { objects: false, text: stdout }
  const { decision, hookSpecificOutput: specific, reason } = json
  if (decision === "block") return { objects: true, text: Predicate.isString(reason) ? reason : "It gave no reason." }
  if (decision === undefined && specific === undefined) return { objects: false, text: stdout }
  const context = Predicate.isObject(specific) ? specific["additionalContext"] : undefined
  return { objects: false, text: Predicate.isString(context) ? context : "" }
}
