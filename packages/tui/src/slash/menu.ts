/** What the menu offers for the beginning of a command. */
import { matchCommands } from "@mortise/core/display"
import type { SlashCommand } from "../App.ts"
import type { Completion } from "../Ui.ts"

export const completeCommand = (
  commands: ReadonlyArray<SlashCommand>,
  beforeCursor: string
): ReadonlyArray<Completion> | undefined =>
  matchCommands(commands, beforeCursor)?.map(({ argumentHint, description, name }) => ({
    label: `/${name}${argumentHint ? ` ${argumentHint}` : ""}`,
    detail: description,
    value: `/${name} `,
    length: beforeCursor.length,
    submits: true
  }))
