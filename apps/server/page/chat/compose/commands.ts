/** The slash commands that do what a control of the page does. The server has the others. */
import { EFFORT_HINTS, PROFILE_SUMMARIES, readUndoWords, type Snapshot } from "@mortise/core/display"
import { api, type Choices, type Recovery, type UndoRequest } from "../../api.ts"
import { oneLine } from "../../format.ts"
import { go } from "../../route.ts"
import type { Draft } from "./Draft.ts"
import type { Option } from "./Menu.tsx"

/** What the conversation's own buttons do. Each shows its own failure. */
export interface Actions {
  readonly undo: (request: UndoRequest) => void
  readonly redo: () => void
  readonly recover: (request: Recovery) => void
  readonly compact: (focus: string) => void
  readonly resume: () => void
  readonly retry: () => void
  readonly interrupt: () => void
  readonly listSessions: () => void
}

export interface Controls extends Actions {
  readonly draft: Draft
  readonly transcript: Snapshot
  readonly choose: (choices: Choices) => Promise<void>
  readonly send: () => void
  readonly show: (what: "help" | "models" | "recoverable" | "cost") => void
}

export interface Command {
  readonly name: string
  readonly description: string
  readonly argumentHint?: string
}

export interface PageCommand extends Command {
  /** It needs a session that has begun and is not at work. */
  readonly needsRest?: boolean
  /** What it takes. Given nothing, it offers these. */
  readonly options?: (transcript: Snapshot) => ReadonlyArray<Option>
  /** What it throws is shown, and the command returns to the field. */
  run(controls: Controls, argument: string): Promise<void> | void
}

export const PROFILES = { standard: PROFILE_SUMMARIES.standard, auto: PROFILE_SUMMARIES.auto }

const optionsOf = (hints: Readonly<Record<string, string>>) =>
  Object.entries(hints).map(([label, detail]) => ({ label, detail }))

const oneOf = <Name extends string>(hints: Readonly<Record<Name, string>>, given: string): Name => {
  const names = Object.keys(hints) as Array<Name>
  const found = names.find((name) => name === given.toLowerCase())
  if (found === undefined) throw new Error(`“${oneLine(given)}” is none of ${names.join(", ")}.`)
  return found
}

/** The latest first. Turns go by their number. */
const pointsOf = ({ items }: Snapshot) => {
  let turns = 0
  return items.flatMap((item): Array<Option & { readonly to: string | number }> => {
    if (item.type === "checkpoint") return [{ label: item.name, detail: "checkpoint", to: item.name }]
    if (item.type !== "user" || item.steering) return []
    turns++
    return [{ label: `${turns}`, detail: oneLine(item.text), to: item.position }]
  }).reverse()
}

const rewind = ({ transcript, undo }: Controls, given: string) => {
  const point = pointsOf(transcript).find(({ label }) => label === given)
  if (point) return undo({ to: point.to })
  throw new Error(given === "" ? "There is nothing to rewind." : `There is no turn or checkpoint “${oneLine(given)}”.`)
}

const openSession = async ({ draft }: Controls, given: string) => {
  const start = given.toLowerCase()
  if (draft.session?.startsWith(start)) throw new Error("That is this session.")
  // It becomes a part of an address, where dots would lead elsewhere.
  if (!/^[\w-]{1,64}$/.test(start)) {
    throw new Error(`“${oneLine(given)}” is no session's id. /resume lists the sessions.`)
  }
  go({ view: "chat", session: (await api.session(start)).id })
}

export const PAGE_COMMANDS: ReadonlyArray<PageCommand> = [
  { name: "help", description: "List the commands and keys", run: ({ show }) => show("help") },
  {
    name: "model",
    argumentHint: "[NAME]",
    description: "Change the model, keeping the conversation",
    run: ({ choose, show }, model) => model === "" ? show("models") : choose({ model })
  },
  {
    name: "effort",
    argumentHint: "[LEVEL]",
    description: "Change how hard the model thinks",
    options: () => optionsOf(EFFORT_HINTS),
    run: ({ choose }, given) => choose({ effort: oneOf(EFFORT_HINTS, given) })
  },
  {
    name: "profile",
    argumentHint: "[NAME]",
    description: "Change what the agent may do unasked",
    options: () => optionsOf(PROFILES),
    run: ({ choose }, given) => choose({ profile: oneOf(PROFILES, given) })
  },
  {
    name: "plan",
    argumentHint: "[TASK]",
    description: "Only read until you accept a plan",
    run({ draft, send, transcript }, task) {
      const planning = task !== "" || !(draft.state.planning ?? transcript.planning)
      draft.change({ text: task, planning: planning === transcript.planning ? undefined : planning })
      if (task !== "") send()
    }
  },
  {
    name: "compact",
    argumentHint: "[KEEP]",
    description: "Sum up the conversation to free context",
    needsRest: true,
    run: ({ compact }, focus) => compact(focus)
  },
  {
    name: "undo",
    description: "Take back the last turn: files, git and conversation",
    needsRest: true,
    run: (controls, given) => given === "" ? controls.undo({}) : rewind(controls, given)
  },
  { name: "redo", description: "Bring back what was undone", needsRest: true, run: ({ redo }) => redo() },
  {
    name: "rewind",
    argumentHint: "[TURN]",
    description: "Go back to before a prompt, or to a checkpoint",
    needsRest: true,
    options: pointsOf,
    run: rewind
  },
  {
    name: "recover",
    argumentHint: "[ID]",
    description: "Bring back what an earlier undo replaced",
    run({ recover, show }, given) {
      const { force, name } = readUndoWords(given)
      if (name === undefined) show("recoverable")
      else recover({ id: oneLine(name).slice(0, 100), force })
    }
  },
  {
    name: "retry",
    description: "Go on with the run that failed or was interrupted",
    needsRest: true,
    run: ({ retry }) => retry()
  },
  {
    name: "continue",
    description: "Go on with a run that a crash cut off",
    needsRest: true,
    run: ({ resume }) => resume()
  },
  {
    name: "resume",
    argumentHint: "[ID]",
    description: "Open an earlier session",
    run: (controls, given) => given === "" ? controls.listSessions() : openSession(controls, given)
  },
  { name: "clear", description: "Start a new session; this one stays stored", run: () => go({ view: "chat" }) },
  {
    name: "diff",
    description: "Review what this session has changed",
    run({ draft: { session } }) {
      if (session === undefined) throw new Error("/diff needs a session that has begun.")
      go({ view: "review", session })
    }
  },
  {
    name: "cost",
    description: "Show tokens, cost, and why the cache was missed",
    run({ show, transcript }) {
      if (transcript.spent.input === 0) throw new Error("Nothing has been spent yet.")
      show("cost")
    }
  }
]

/** A command of the page hides one of the same name that the server has. */
export const withPageCommands = (others: ReadonlyArray<Command> = []): ReadonlyArray<Command> => [
  ...PAGE_COMMANDS,
  ...others.filter(({ name }) => !PAGE_COMMANDS.some((command) => command.name === name))
]
