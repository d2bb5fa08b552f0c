/** A rename that the user asks for is a turn of one call, so it is checked, written all or not at all, and undone as any turn is. */
import type { Model, ModelEvent } from "@mortise/core"
import { Effect, Stream } from "effect"

/** Stands where a model would, and asks for the one call. */
export const renameCaller = (
  { id, newName, symbol }: { readonly id: string; readonly symbol: string; readonly newName: string }
): Model["Service"] => {
  const call = { id, name: "rename_symbol", arguments: JSON.stringify({ symbol, new_name: newName }) }
  const replies: Array<Array<ModelEvent>> = [[{ type: "finish", reason: "tool_calls", toolCalls: [call] }]]
  const last: Array<ModelEvent> = [
    { type: "text", delta: "That was all." },
    { type: "finish", reason: "stop", toolCalls: [] }
  ]
  return {
    id: "mortise/rename",
    prices: Effect.succeed({ input: 0, output: 0 }),
    stream: () => Stream.fromIterable(replies.pop() ?? last)
  }
}
