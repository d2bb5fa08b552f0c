/** The review of all that a session changed. Reading it takes no hold on the session, and reverting a file does. */
import { type Event, type FileVersions, type Restored, type SessionFile, Snapshots, withMoves } from "@mortise/core"
import { testOutcomesIn } from "@mortise/tools-code"
import { Context, Effect } from "effect"
import type { Hold, Holder } from "../Hold.ts"
import { asProblem, refuse } from "../refusals.ts"
import type { DiffPart, RevertRequest, ReviewFacts } from "../schemas/review.ts"
import { resultOf } from "../work.ts"
import { reviewing, versionOf } from "./Change.ts"
import { diffOf } from "./diff.ts"
import { factsOf } from "./facts.ts"

export const sessionDiff = (session: Holder, part: DiffPart) =>
  reviewing(Effect.gen(function*() {
    const change = yield* changeOf(session)
    const diff = yield* diffOf(change, part)
    const authorOf = authorsAmong(change.files)
    return { ...diff, items: diff.items.map((file) => ({ ...file, author: authorOf(file) })), reverts: change.reverts }
  }))

export const sessionFacts = (session: Holder, _input: object) =>
  reviewing(Effect.gen(function*() {
    // The log grows meanwhile, and a later run of the tests may be of later files.
    const events = [...session.events]
    const change = yield* changeOf(session)
    const facts = yield* factsOf(change, events.filter(isTestRun).length)
    const restoredAt = events.findLastIndex(({ type }) => type === "undo" || type === "redo" || type === "revert")
    const outcomeOf = yield* testOutcomesIn(events.slice(restoredAt + 1))
    // The log does not say whether someone else's edit came before a run or after it.
    const isInDoubt = change.files.some(({ author }) => author === "mixed")
    const items = facts.tests.items.map((test): ReviewFacts["tests"]["items"][number] => {
      const outcome = outcomeOf(test.symbol.file)
      return { ...test, outcome: isInDoubt && outcome !== "notRun" ? "unknown" : outcome }
    })
    items.sort((a, b) => Number(b.outcome === "failed") - Number(a.outcome === "failed"))
    return { ...facts, tests: { ...facts.tests, items } }
  }))

const isTestRun = (outer: Event) => {
  const event = outer.type === "subagent" ? outer.event : outer
  return event.type === "tool_result" && event.tests !== undefined
}

const changeOf = Effect.fnUntraced(function*({ events, hold }: Holder) {
  const opening = events.find((event) => event.type === "session")
  const id = hold?.log.id ?? opening?.id
  if (id === undefined) return { files: [], notes: [], reverts: [] }
  const { files, isWhole, reverts } = yield* asProblem((yield* Snapshots).files(id))
  const notes = [
    ...isWhole ? [] : ["Not all that its commands changed was recorded, so files may be missing here."],
    ...opening?.forkedAt ? ["What was changed before this session was forked is in the one that it came from."] : []
  ]
  return { files, notes, reverts }
})

/** A move has the less certain author of its two paths. */
const authorsAmong = (files: ReadonlyArray<SessionFile>) => {
  const authors = new Map(files.map(({ author, path }) => [path, author]))
  return ({ from, path }: Pick<FileVersions, "from" | "path">): SessionFile["author"] => {
    const both = [authors.get(path), authors.get(from ?? path)]
    if (both.includes("mixed")) return "mixed"
    return both.includes("unsure") ? "unsure" : "session"
  }
}

export const revertFile = (session: Holder, { force, path, version }: typeof RevertRequest.Type) =>
  resultOf(
    session,
    "undo",
    Effect.fnUntraced(function*(hold) {
      const snapshots = Context.get(hold.services, Snapshots)
      const { files } = yield* asProblem(snapshots.files(hold.log.id))
      const file = withMoves(files).find((each) => each.path === path)
      if (!file || versionOf([file]) !== version) {
        return yield* refuse(
          "conflict",
          `${path} has changed since you looked, so it was not reverted. Look again first.`
        )
      }
      if (!force && authorsAmong(files)(file) !== "session") {
        return yield* refuse("conflict", `${path} may hold edits that are not this session's, so it was not reverted.`)
      }
      const seen = [
        { path, id: file.after?.id },
        ...file.from === undefined ? [] : [{ path: file.from, id: undefined }]
      ]
      return yield* restore(hold, { takenBack: false }, (position) => snapshots.revert(hold.log.id, position, seen))
    })
  )

export const takeBackRevert = (session: Holder, { revert }: { readonly revert: string }) =>
  resultOf(session, "redo", (hold) => {
    const snapshots = Context.get(hold.services, Snapshots)
    return restore(hold, { takenBack: true }, (position) => snapshots.unrevert(hold.log.id, position, revert))
  })

const restore = Effect.fnUntraced(
  function*(
    { agent, events, log }: Hold,
    { takenBack }: { readonly takenBack: boolean },
    carryOut: (position: number) => Effect.Effect<Restored, { readonly _tag: string; readonly message: string }>
  ) {
    // A run that was cut off would go on from calls that were made for other files than these.
    yield* agent.abandon
    const { conflicts: [conflict], merged, removed = [], ...done } = yield* carryOut(events.length)
    const restored = [...done.restored, ...merged]
    if (restored.length + removed.length > 0) {
      yield* log.append({ type: "revert", restored, removed, ...(takenBack && { takenBack }) })
      yield* log.flush
    }
    if (conflict) return yield* refuse("conflict", `${conflict.path} was left as it is: ${conflict.reason}.`)
    return { restored, removed }
  },
  asProblem,
  Effect.uninterruptible
)
