/** From a refactor's plan to what a writing tool returns. */
import { applyEdits, type FilePlan, type Plan, type ReadyPlan } from "@mortise/codegraph/edits"
import { type CodeGraphService, GraphError } from "@mortise/codegraph/effect"
import { formatPlan } from "@mortise/codegraph/text"
import { type Change, type ChangeSet, ToolFailure, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { ask } from "./graphTools.ts"

const refuse = (reason: string) => new ToolFailure({ message: `Nothing was changed. ${reason}` })

/** The `plan` of a `Tool.writer`. A refusal is a failure. */
export const planChanges = Effect.fnUntraced(function*(
  query: (graph: CodeGraphService) => Effect.Effect<Plan, GraphError>
) {
  const plan = yield* ask(query, (answer) => answer)
  if (plan.status === "refused") return yield* new ToolFailure({ message: formatPlan(plan) })
  return { changes: yield* changesOfPlan(plan), summary: formatPlan(plan) }
})

export const changesOfPlan = ({ files }: ReadyPlan) =>
  Effect.map(Effect.forEach(files, changesOf), (changes): ChangeSet => changes.flat())

const changesOf = Effect.fnUntraced(function*(file: FilePlan) {
  const workspace = yield* Workspace
  const path = yield* workspace.resolve(file.path)
  const stat = yield* workspace.stat(path)
  const before = stat && (yield* workspace.read(path))
  const after = yield* Effect.try({ try: () => applyEdits(file, before), catch: (error) => error }).pipe(
    Effect.catch((error) => (error instanceof GraphError ? Effect.fail(refuse(error.message)) : Effect.die(error)))
  )
  if (file.movesTo === undefined || !stat) return [{ type: "write", path, before, after }] satisfies Array<Change>

  const target = yield* workspace.resolve(file.movesTo)
  const taken = yield* workspace.stat(target)
  if (taken) return yield* refuse(`${file.path} would become ${file.movesTo}, which already exists.`)
  return [
    { type: "delete", path, entries: [{ path, stat, bytes: before }] },
    { type: "write", path: target, before: undefined, after, from: path }
  ] satisfies Array<Change>
})
