/** What the sessions of one folder can share within a process, since its size grows with the folder's. */
import { type Place, rootOf, stateOf } from "@mortise/config"
import { openLocalRecording, type Recording } from "@mortise/host"
import { Graphs } from "@mortise/tools-code"
import { Context, Effect, Layer, type Scope } from "effect"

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
    graphs: Context.get(yield* Layer.build(Graphs.layer({ home: stateOf(options) })), Graphs),
    recording: yield* openLocalRecording(options)
  }
})
