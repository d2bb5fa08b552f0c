/** Takes what was seen to change while a command ran, drops what another session did, and marks what it may have done. */
import { orUndefined, Paths } from "@mortise/core"
import * as Path from "node:path"
import { type Change, split, statOf, TICK_MS, toText } from "../files.ts"
import type { Seen } from "../tree/Mirror.ts"
import type { Activity } from "./activity.ts"

const SHARED = "another session ran a command at the same time, so the change may be that one's"
const MIXED = "another session changed it at the same time"

/** `others` is what other sessions were doing meanwhile. */
export const attribute = (root: string, seen: Seen, command: string, others: ReadonlyArray<Activity>): Seen => {
  if (others.length === 0) return seen
  const writes = new Map<string, Array<{ readonly before?: string; readonly after?: string }>>()
  for (const write of others.flatMap((activity) => activity.writes ?? [])) {
    writes.set(write.path, [...writes.get(write.path) ?? [], write])
  }
  const commands = others.flatMap((each) => each.command === undefined ? [] : [{ ...each, command: each.command }])

  const judge = (change: Change): Array<Change> => {
    const absolute = root + change.path
    const all = writes.get(absolute) ?? []
    // What the last look had seen already is no part of this change.
    const theirs = all.slice(all.findLastIndex(({ after }) => after === change.before?.id) + 1)
    if (theirs.length > 0) {
      const isAllTheirs = theirs[0]?.before === change.before?.id && theirs.at(-1)?.after === change.after?.id
      return isAllTheirs ? [] : [{ ...change, doubt: MIXED }]
    }
    const rivals = commands.filter((rival) => absolute.startsWith(rival.root) && mayHaveMade(rival, root, change))
    if (rivals.length === 0) return [change]
    const [, name] = split(change.path)
    const isOurs = names(command, name) && !rivals.some((rival) => names(rival.command, name))
    return [isOurs ? change : { ...change, doubt: SHARED }]
  }

  return {
    changes: seen.changes.flatMap(judge),
    repositories: seen.repositories.map((change) => {
      const top = Path.resolve(root, change.path, "..")
      const rivals = commands.filter((rival) => Paths.isWithin(rival.root, top) || Paths.isWithin(top, rival.root))
      const isOurs = names(command, "git") && !rivals.some((rival) => names(rival.command, "git"))
      const isRestored = others.some((other) =>
        other.writes?.some(({ path }) => path === Path.resolve(root, change.path))
      )
      return isRestored || (rivals.length > 0 && !isOurs) ? { ...change, doubt: SHARED } : change
    })
  }
}

const mayHaveMade = ({ beganMs, endedMs }: Activity, root: string, { after, path }: Change) => {
  // A deletion leaves its time on the folder, where a later change may have replaced it.
  const changedMs = orUndefined(() => statOf(root + (after ? path : split(path)[0])))?.ctimeMs
  if (changedMs === undefined) return true
  return changedMs >= beganMs - TICK_MS && (!after || changedMs <= endedMs + 1)
}

/** Whether it is a word of the command, or part of a path there. */
const names = (command: string, name: string) => command.split(/[\s/'"<>|&;()=]+/).includes(toText(name))
