/** What is logged of a call for people and for compaction, so that neither has to know a tool by its name. */
import { asTitle, describeCall } from "../display/describeCall.ts"
import { orUndefined } from "../errors.ts"
import type { CallLabel, Kind, Tool } from "./Tool.ts"

/** A fault in these parts of a definition does not keep the call from running. */
export const labelOf = (tool: Tool, input: unknown): CallLabel => {
  const title = orUndefined(() => tool.title(input))
  const loads = orUndefined(() => tool.loads(input))
  return {
    tool: tool.name,
    title: typeof title === "string" ? asTitle(title) : describeCall(tool.name, input).about,
    kind: tool.kind ?? usualKind(tool, input),
    ...(tool.resumable && { resumable: true }),
    ...(loads && { loads })
  }
}

const usualKind = (tool: Tool, input: unknown): Kind => {
  if (tool.writesFiles) return "edit"
  if (tool.online) return "fetch"
  if (tool.readOnly) return "read"
  const access = orUndefined(() => tool.access(input))
  return access?.command || access?.git || access?.tests ? "execute" : "other"
}
