/** Takes a prompt: expands it if that is asked for, and begins a run with it or steers the one under way. */
import { clip, type Event, formatSize, Limits, type Prompt as Message, SessionLog } from "@mortise/core"
import { causeOf, mentionsIn, parseCommand } from "@mortise/core/display"
import { withMentions } from "@mortise/frontend"
import { Effect, Fiber, Latch, Semaphore } from "effect"
import { loadAllCommands, type Outcome } from "./commands.ts"
import type { Hold, Holder } from "./Hold.ts"
import { logReport } from "./logReport.ts"
import { asProblem, refuse } from "./refusals.ts"
import type { Problem } from "./schemas/problems.ts"
import type { Accepted, Prompt } from "./schemas/sessions.ts"
import { Setup } from "./Setup.ts"
import { awaitResult, busy } from "./work.ts"

type Sent = Omit<Prompt, "images"> & Message

/**
 * The prompt is stored by the time this succeeds. One whose key is in the log already is not sent again. `material`
 * follows the text. It may be anyone's, so nothing in it is expanded.
 */
export const prompt = Effect.fnUntraced(function*(
  session: Holder,
  { expand, material, ...sent }: Prompt & { readonly user?: string; readonly material?: string }
): Effect.fn.Return<Accepted, Problem, Setup> {
  const { options } = yield* Setup
  yield* checkImages(sent, options.limits?.maxImageBytes)
  const isPlain = !expand || (parseCommand([], sent.text).name === undefined && mentionsIn(sent.text).length === 0)
  if (isPlain) return yield* session.holding((hold) => submit(hold, followedBy(sent, material)))

  // A copy that is sent meanwhile waits its turn, and then finds its key. A sender who leaves stops nothing.
  const { expanding } = yield* session.holding(Effect.succeed)
  return yield* Effect.uninterruptible(Semaphore.withPermit(expanding, expandAndSubmit(session, sent, material)))
})

const followedBy = (sent: Sent, material: string | undefined): Sent =>
  material === undefined ? sent : { ...sent, text: `${sent.text}\n\n${material}` }

/** Once one that is too large is in the conversation, a provider would refuse every later request too. */
export const checkImages = Effect.fnUntraced(function*({ images = [] }: Pick<Prompt, "images">, limit?: number) {
  const maxBytes = limit ?? (yield* Limits).maxImageBytes
  if (images.every(({ base64 }) => Buffer.byteLength(base64, "base64") <= maxBytes)) return
  return yield* refuse("too_large", `An image is over the limit of ${formatSize(maxBytes)}. Scale it down.`)
})

/** A mention or a command may wait for an approval, so the session is not locked meanwhile. */
const expandAndSubmit = Effect.fnUntraced(function*(session: Holder, given: Sent, material: string | undefined) {
  const setup = yield* Setup
  const { effort: _effort, model: _model, planning, profile: _profile, ...sent } = given
  const started = yield* session.holding(Effect.fnUntraced(function*(hold) {
    const known = yield* findSent(hold, sent)
    if (known) return known
    const earlier = hold.work()
    if (earlier && (!sent.steer || earlier.activity !== "run")) return yield* busy(earlier)
    // An extension's command may call tools, so it must already be under the chosen profile and mode.
    yield* hold.choosing.choose(given)
    if (planning !== undefined) yield* hold.agent.setPlanning(planning)
    const expansion = expandPrompt(sent).pipe(Effect.provideService(Setup, setup), Effect.provideContext(hold.services))
    return earlier ? hold.startBeside(expansion) : hold.start("tool", expansion)
  }))
  if ("position" in started) return started
  const expanded = yield* awaitResult(started)
  if ("position" in expanded) return expanded
  return yield* session.holding((hold) => submit(hold, followedBy(expanded, material)))
})

/** Gives the prompt for the model, unless it was a command that only had something to show. */
const expandPrompt = Effect.fnUntraced(function*(sent: Sent) {
  const log = yield* SessionLog
  const { type, ...words } = yield* runCommand(sent.text)
  if (type === "shown") return yield* show(sent, words.text)

  const warnings: Array<string> = []
  // The path of an image attaches nothing: it would name a file on the sender's machine.
  const read = yield* asProblem(withMentions(words.text, (message) => warnings.push(message), {
    typed: "",
    withoutSecrets: true,
    reasonOf: causeOf
  }))
  for (const message of warnings) yield* log.append({ type: "warning", message })
  const images = [...sent.images ?? [], ...read.images ?? []]
  const expanded: Sent = { ...sent, ...words, ...read, ...(images.length > 0 && { images }) }
  return expanded
})

const runCommand = Effect.fnUntraced(function*(text: string) {
  const { name } = parseCommand([], text)
  if (name === undefined) return { type: "prompt", text } satisfies Outcome
  const { argument, command } = parseCommand((yield* loadAllCommands).commands, text)
  return yield* command?.run(argument) ?? refuse("invalid", `There is no command /${clip(name, 100)}.`)
})

const show = Effect.fnUntraced(function*({ key, text: command, user }: Sent, text: string) {
  const position = yield* logReport({ command, text, ...(key !== undefined && { key }), ...(user && { user }) })
  const accepted: Accepted = { steered: false, position }
  return accepted
})

const findSent = Effect.fnUntraced(function*({ events, log }: Hold, { key }: Sent) {
  const position = key === undefined ? -1 : events.findIndex((event) => "key" in event && event.key === key)
  if (position === -1) return undefined
  yield* asProblem(log.flush)
  const known: Accepted = { steered: events[position]?.type === "steer", position }
  return known
})

const submit = Effect.fnUntraced(function*(hold: Hold, sent: Sent) {
  const { agent, choosing, events, log, start, work } = hold
  const { effort: _effort, model: _model, planning, profile: _profile, steer, ...message } = sent
  const known = yield* findSent(hold, sent)
  if (known) return known
  const earlier = work()
  if (earlier && (!steer || earlier.activity !== "run")) return yield* busy(earlier)
  yield* choosing.choose(sent)
  yield* choosing.needModel
  if (!earlier) yield* agent.abandon
  const position = events.length
  const setMode = planning === undefined ? Effect.void : agent.setPlanning(planning)

  // Images are scaled and attachments masked first, so the prompt is logged some time after the agent has taken it.
  const isLogged = Latch.makeUnsafe()
  const isPrompt = (event: Event) => event.type === "steer" || (event.type === "user" && !event.steering)
  yield* log.subscribe((event) => isPrompt(event) && isLogged.openUnsafe())
  const storedBy = Effect.fnUntraced(function*(run: Fiber.Fiber<unknown, unknown>, steered: boolean) {
    yield* Effect.raceFirst(isLogged.await, Fiber.await(run))
    yield* asProblem(log.flush)
    const accepted: Accepted = { steered, position, ...(!events.slice(position).some(isPrompt) && { dropped: true }) }
    return accepted
  })

  if (earlier && agent.steer(message)) return yield* Effect.andThen(setMode, storedBy(earlier.fiber, true))
  // A run that takes no more steering is closing.
  if (earlier) yield* Fiber.await(earlier.fiber)
  yield* setMode
  // The log tells how it ends.
  return yield* storedBy(start("run", agent.run(message)), false)
}, Effect.scoped)
