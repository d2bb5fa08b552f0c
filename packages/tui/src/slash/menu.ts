/** Finds the command that a line names, and those that its beginning could name. */
import type { SlashCommand } from "../App.ts"
import type { Completion } from "../Ui.ts"

/** A path such as /usr/bin/env begins a prompt, not a command. */
export const parseCommand = (commands: ReadonlyArray<SlashCommand>, text: string) => {
  const [, name, argument = ""] = /^\/([\w:-]+)(?:\s+([^]*))?$/.exec(text.trim()) ?? []
  return { name, argument, command: commands.find((known) => known.name === name?.toLowerCase()) }
}

export const completeCommand = (
  commands: ReadonlyArray<SlashCommand>,
  beforeCursor: string
): ReadonlyArray<Completion> | undefined => {
  const typed = /^\/([\w:-]*)$/.exec(beforeCursor)?.[1]?.toLowerCase()
  if (typed === undefined) return undefined
  const rank = ({ name }: SlashCommand) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2)
  const matching = commands.filter(({ name }) => name.includes(typed)).sort((a, b) => rank(a) - rank(b))
  return matching.map(({ argumentHint, description, name }) => ({
    label: `/${name}${argumentHint ? ` ${argumentHint}` : ""}`,
    detail: description,
    value: `/${name} `,
    length: beforeCursor.length,
    submits: true
  }))
}
