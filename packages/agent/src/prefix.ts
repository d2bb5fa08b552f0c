/** Freezes the prefix when a session starts. What changes after that, on resuming too, is appended to the conversation. */
import { fingerprint, Model, Registry, SessionLog, Workspace } from "@mortise/core"
import { Effect } from "effect"
import type { Conversation } from "./conversation.ts"
import { readInstructions } from "./instructions.ts"
import { instructionsChanged, systemPrompt } from "./prompt.ts"

export interface PrefixOptions {
  readonly role: string
  readonly sections: Effect.Effect<ReadonlyArray<string>>
}

/** Gives a function to call before each request. */
export const makePrefix = ({ role, sections }: PrefixOptions) => {
  let warned: ReadonlyArray<string> = []

  return Effect.fnUntraced(function*(conversation: Conversation) {
    const log = yield* SessionLog
    const model = (yield* Model).id
    const { text, warnings } = yield* readInstructions
    const version = text === "" ? "" : fingerprint(Buffer.from(text))
    const offered = Effect.map(Registry, (registry) => registry.list().filter((tool) => tool.tier !== "lazy"))
    const session = conversation.session()

    if (!session) {
      yield* log.append({
        type: "session",
        version: 1,
        id: log.id,
        model,
        system: systemPrompt({ role, root: (yield* Workspace).root, sections: [...yield* sections, text] }),
        tools: (yield* offered).map(({ description, name, parameters }) => ({ name, description, parameters })),
        instructionsVersion: version
      })
    } else {
      if (model !== conversation.model()) yield* log.append({ type: "model", model })
      if (version !== (conversation.versionOf("instructions") ?? session.instructionsVersion)) {
        yield* log.append({ type: "notice", topic: "instructions", text: instructionsChanged(text), version })
      }
      const added = (yield* offered).map(({ name }) => name).filter((name) =>
        !session.tools.some((tool) => tool.name === name)
      ).join(", ")
      if (added !== "" && added !== conversation.versionOf("tools")) {
        const notice = `These tools are now available too, through use_tool: ${added}.`
        yield* log.append({ type: "notice", topic: "tools", text: notice, version: added })
      }
    }
    for (const message of warnings) if (!warned.includes(message)) yield* log.append({ type: "warning", message })
    warned = warnings
  })
}
