/** What outlasts compaction, gathered one event at a time so that no compaction has to reread the log. */
import type { Event } from "@mortise/core"

/** Names, the latest first. Only calls that succeeded count. */
export type Touched = Readonly<Record<"changed" | "read" | "skills", ReadonlyArray<string>>>

/** It is given the events that are not undone. */
export const makeTrail = () => {
  const found = { changed: new Set<string>(), read: new Set<string>(), skills: new Set<string>() }
  const pending = new Map<string, { readonly kind: keyof Touched; readonly names: ReadonlyArray<string> }>()
  const prompts: Array<{ readonly position: number; readonly text: string }> = []
  let summary = ""

  const see = (event: Event, task: string) => {
    if (event.type === "subagent") see(event.event, event.task)
    if (event.type === "preview") {
      pending.set(task + event.id, { kind: "changed", names: event.files.map(({ path }) => path) })
    }
    if (event.type === "tool_call" && task === "" && event.label?.loads) {
      const { name, type } = event.label.loads
      pending.set(event.id, { kind: type === "skill" ? "skills" : "read", names: [name] })
    }
    if (event.type !== "tool_result") return
    const { kind, names = [] } = pending.get(task + event.id) ?? {}
    pending.delete(task + event.id)
    if (!kind || event.isError) return
    for (const name of names) {
      found[kind].delete(name)
      found[kind].add(name)
    }
  }

  return {
    add(event: Event, position: number): void {
      if (event.type === "user") prompts.push({ position, text: event.text })
      if (event.type === "compaction") summary = event.summary
      see(event, "")
    },
    touched: (): Touched => ({
      changed: [...found.changed].reverse(),
      read: [...found.read].reverse(),
      skills: [...found.skills].reverse()
    }),
    wordsBefore: (end: number) => prompts.filter(({ position }) => position < end).map(({ text }) => text),
    /** That of the latest compaction. */
    summary: () => summary
  }
}
