/** What the sessions of one folder can share within a process, since its size grows with the folder's. */
import { openRecording, type Recording } from "@mortise/adapters-snapshots"
import { homeOf, type Place, rootOf } from "@mortise/config"
import { SessionLog, Workspace } from "@mortise/core"
import { Graphs, startIndexInProject } from "@mortise/tools-code"
import { Context, Effect, Latch, Layer, type Scope } from "effect"
import type { ToolsOptions } from "./options.ts"
import { snapshotsOf } from "./sessions.ts"

export interface Project {
  readonly root: string
  readonly graphs: Graphs["Service"]
  readonly recording: Recording
}

/** One code graph and one watcher for undo, as the `project` option of that folder's sessions. Both start on first use. */
export const openProject = Effect.fnUntraced(function*(
  options: Place
): Effect.fn.Return<Project, never, Scope.Scope> {
  const root = rootOf(options)
  return {
    root,
    graphs: Context.get(yield* Layer.build(Graphs.layer({ home: homeOf(options) })), Graphs),
    recording: yield* openRecording({ ...snapshotsOf(options), root })
  }
})

/** A worktree's graph is the session's own, and closes with it. */
export const layerGraphs = (options: ToolsOptions): Layer.Layer<Graphs> => {
  const { project } = options
  const own = Graphs.layer({ home: options.workspace ? undefined : homeOf(options) })
  if (!project) return own
  const either = Effect.map(Graphs, (graphs) => ({
    ...graphs,
    current: Workspace.use(({ root }) => (root === project.root ? project.graphs : graphs).current)
  }))
  return Layer.provide(Layer.effect(Graphs, either), own)
}

/**
 * Builds the index in the background, until the session closes. An agent's starts a moment after it does.
 * Tools with no agent may be wanted for one call only, so theirs starts a moment after that.
 */
export const layerIndexStart = (
  { feedback, workspace }: ToolsOptions,
  when: "with the session" | "after a call"
): Layer.Layer<never, never, Graphs | Workspace | SessionLog> =>
  // Reading every file of a workspace that is not the disk may be slow, or cost something.
  feedback === false || workspace ? Layer.empty : Layer.effectDiscard(Effect.gen(function*() {
    const called = Latch.makeUnsafe(when === "with the session")
    yield* (yield* SessionLog).subscribe((event) => event.type === "tool_result" && called.openUnsafe())
    yield* Effect.forkScoped(Effect.andThen(called.await, startIndexInProject))
  }))
