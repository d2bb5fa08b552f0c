/** What `-p` makes of its task: a command is run or filled in, and what the user's own words mention is attached. */
import { type CommandResult, commandsOf, SessionLog } from "@mortise/core"
import { splitCommand, UNTIL_COMMAND, withMentions } from "@mortise/frontend"
import { type AgentOptions, loadCommands } from "@mortise/sdk"
import { Effect } from "effect"

type Options = Omit<AgentOptions, "model">

const warn = (message: string) => SessionLog.use((log) => log.append({ type: "warning", message }))

/** `material` was piped in beside the task. It may be anyone's text, so nothing in it is expanded. */
export const expandTask = Effect.fnUntraced(function*(options: Options, task: string, material: string) {
  const { text, type } = yield* afterCommand(options, task, material)
  if (type !== "prompt") return { type, text }
  const warnings: Array<string> = []
  const prompt = yield* withMentions(text.replaceAll(material.trim(), ""), (message) => warnings.push(message), {
    typed: task
  })
  yield* Effect.forEach(warnings, warn)
  return { ...prompt, type, text }
})

const afterCommand = Effect.fnUntraced(
  function*(options: Options, task: string, material: string): Effect.fn.Return<CommandResult, never, SessionLog> {
    const withMaterial = (text: string) => [text, material].filter(Boolean).join("\n\n")
    const { argument, name = "" } = splitCommand(task.trim())
    const isNamed = (command: { readonly name: string }) => command.name.toLowerCase() === name.toLowerCase()
    const ofPart = commandsOf(options.parts).find(isNamed)
    if (ofPart) return yield* ofPart.run(withMaterial(argument).trim())
    // A path such as /usr/bin/env begins a prompt.
    if (!/^[\w:-]+$/.test(name)) return { type: "prompt", text: withMaterial(task) }

    const { commands, warnings } = yield* loadCommands(options)
    const own = commands.find(isNamed)
    if (own) return { type: "prompt", text: withMaterial(own.expand(argument)) }
    // Sent as it is, it would end well with no check. Taken as the command, piped text could approve one.
    if (isNamed(UNTIL_COMMAND)) {
      return { type: "failed", text: '-p has no /until. Use the flag, as in --until "npm test".' }
    }
    yield* Effect.forEach([...warnings, `-p has no command /${name}, so the task is sent as it is.`], warn)
    return { type: "prompt", text: withMaterial(task) }
  }
)
