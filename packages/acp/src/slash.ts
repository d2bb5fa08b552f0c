/** Slash commands: the user's own, and those that cannot be run from a terminal while an editor holds the session. */
import {
  commandsOf as commandsOfParts,
  type InfrastructureError,
  type Part,
  type PartCommand,
  type Prompt,
  type SessionError
} from "@mortise/core"
import { readUndoWords } from "@mortise/core/display"
import {
  describeRewound,
  fenced,
  readUntilWords,
  REVIEW_COMMAND,
  reviewInSession,
  splitCommand,
  UNTIL_COMMAND,
  UNTIL_USAGE
} from "@mortise/frontend"
import type { Agent, Rewound, RunFailed, UserCommand } from "@mortise/sdk"
import { Effect } from "effect"

interface BuiltIn extends Omit<UserCommand, "expand"> {
  /** Gives what to tell the user, if anything. `whole` is the message that holds the command, with what it attaches. */
  run(
    agent: Agent["Service"],
    argument: string,
    whole: Prompt
  ): Effect.Effect<
    string,
    SessionError | InfrastructureError | RunFailed,
    Effect.Services<ReturnType<typeof reviewInSession>>
  >
}

const told = (verb: "undo" | "redo") => (rewound: Rewound | undefined) =>
  rewound
    ? fenced(describeRewound(verb, rewound, { undo: "/undo", recover: "mortise recover" }))
    : `There is nothing to ${verb}.`

const BUILT_IN: ReadonlyArray<BuiltIn> = [
  {
    name: "undo",
    description: "Take back the last turn, or all since a checkpoint",
    argumentHint: "checkpoint",
    run(agent, argument) {
      const { name, ...options } = readUndoWords(argument)
      return Effect.map(agent.undo(name, options), told("undo"))
    }
  },
  {
    name: "redo",
    description: "Bring back what the last undo took",
    run: (agent) => Effect.map(agent.redo, told("redo"))
  },
  {
    name: "retry",
    description: "Go on with the turn that failed or was cancelled",
    run: (agent) => Effect.map(agent.retry(), (result) => (result ? "" : "There is nothing to retry."))
  },
  {
    name: "compact",
    description: "Sum up the conversation, to make room",
    argumentHint: "what to keep",
    run: (agent, focus) =>
      Effect.map(agent.compact(focus || undefined), (did) => did ? "Compacted." : "There is too little to compact.")
  }
]

/** Users often have their own commands of these names, which take their place. */
const REPLACEABLE: ReadonlyArray<BuiltIn> = [
  {
    ...UNTIL_COMMAND,
    run(agent, argument, whole) {
      const words = readUntilWords(argument)
      return words.until === "" ? Effect.succeed(UNTIL_USAGE) : Effect.as(agent.run({ ...whole, ...words }), "")
    }
  },
  {
    ...REVIEW_COMMAND,
    run: (_, range) =>
      Effect.match(reviewInSession(range), {
        onSuccess: ({ markdown }) => markdown,
        onFailure: ({ message }) => fenced(message)
      })
  }
]

/** An extension's command. */
interface Coded extends Omit<UserCommand, "expand"> {
  readonly perform: PartCommand["run"]
}

export const commandsOf = (
  parts: ReadonlyArray<Part> | undefined,
  own: ReadonlyArray<UserCommand>
): ReadonlyArray<BuiltIn | Coded | UserCommand> => {
  const added = [...commandsOfParts(parts).map(({ run, ...rest }) => ({ ...rest, perform: run })), ...own]
  return [
    ...BUILT_IN,
    ...REPLACEABLE.filter(({ name }) => !added.some((command) => command.name === name)),
    ...added.filter(({ name }) => !BUILT_IN.some((command) => command.name === name))
  ]
}

/** Other text that starts with a slash, such as a path, is an ordinary prompt. */
export const matchCommand = (commands: ReturnType<typeof commandsOf>, text: string) => {
  const { argument, name } = splitCommand(text.trim())
  const command = commands.find((known) => known.name === name)
  return command && { command, argument }
}
