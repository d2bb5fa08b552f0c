/** Sub-agents on the screen: a live line while they work, and then one line each. */
import { plural } from "@mortise/core"
import type { TaskItem } from "@mortise/core/display"
import { titleOf } from "@mortise/frontend"
import { elapsed } from "./Calls.ts"
import { oneLine, truncate } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"

export const taskTitle = ({ description, role = "task" }: TaskItem): string =>
  `${role}: ${truncate(oneLine(description.slice(0, 200)), 40)}`

const callsOf = (task: TaskItem) => task.items.filter((item) => item.type === "call")

export const makeTasks = () => {
  const working = new Map<string, { readonly item: TaskItem; readonly startedMs: number }>()

  return {
    update(item: TaskItem) {
      working.set(item.task, { item, startedMs: working.get(item.task)?.startedMs ?? Date.now() })
    },

    end(item: TaskItem, { theme }: Canvas): string {
      const startedMs = working.get(item.task)?.startedMs ?? Date.now()
      working.delete(item.task)
      const mark = item.outcome === "completed" ? theme.good("◆") : theme.bad("✗")
      const facts = [item.outcome, plural(callsOf(item).length, "call"), elapsed(startedMs)]
      return `${mark} ${taskTitle(item)}${theme.dim(` · ${facts.join(" · ")}`)}`
    },

    clear: () => working.clear(),

    /** Who asks a question. Undefined if only the agent itself is at work. */
    nameOf(task: string | undefined): string | undefined {
      if (working.size === 0) return undefined
      const known = working.get(task ?? "")
      return known ? taskTitle(known.item) : "The agent"
    },

    live: ({ theme }: Canvas): Array<string> =>
      Array.from(working.values(), ({ item }) => {
        const calls = callsOf(item)
        const latest = calls.at(-1)
        const doing = latest ? oneLine(titleOf(latest.label)) : ""
        return `  ${theme.accent("◇")} ${taskTitle(item)}${theme.dim(` · ${plural(calls.length, "call")} · ${doing}`)}`
      })
  }
}
