/** Freezes the prefix when a session starts. What changes after that, on resuming too, is appended to the conversation. */
import { fingerprint, Model, Paths, Registry, Secrets, SessionLog, Workspace } from "@mortise/core"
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
    const registry = yield* Registry
    // By tier, so that no step sorts and judges the lazy tools, of which there may be hundreds.
    const offered = [...registry.list("core"), ...registry.list("profile")]
      .toSorted((a, b) => Paths.compare(a.name, b.name))
    const session = conversation.session()

    if (!session) {
      const [{ root }, { learn, mask }] = [yield* Workspace, yield* Secrets]
      const written = [...yield* sections, text].filter(Boolean)
      if (written.length > 0) yield* learn(root, "quick")
      yield* log.append({
        type: "session",
        version: 1,
        id: log.id,
        model,
        system: systemPrompt({ role, root, sections: written.map((section) => mask(section)) }),
        tools: offered.map(({ description, name, parameters }) => ({ name, description, parameters })),
        instructionsVersion: version
      })
    } else {
      if (model !== conversation.model()) yield* log.append({ type: "model", model })
      if (version !== (conversation.versionOf("instructions") ?? session.instructionsVersion)) {
        yield* log.append({ type: "notice", topic: "instructions", text: instructionsChanged(text), version })
      }
    }
    const added = offered.map(({ name }) => name).filter((name) => session?.tools.every((tool) => tool.name !== name))
    const sources = registry.describeSources()
    const toolsVersion = [...added, ...sources ? [fingerprint(Buffer.from(sources))] : []].join(", ")
    if (toolsVersion !== (conversation.versionOf("tools") ?? "")) {
      yield* log.append({ type: "notice", topic: "tools", text: toolsChanged(added, sources), version: toolsVersion })
    }
    for (const message of warnings) if (!warned.includes(message)) yield* log.append({ type: "warning", message })
    warned = warnings
  })
}

const toolsChanged = (added: ReadonlyArray<string>, sources: string) =>
  [
    added.length > 0 && `These tools are now available too, through use_tool: ${added.join(", ")}.`,
    sources && `use_tool finds and calls the tools of these servers, as they now stand:\n${sources}`
  ].filter(Boolean).join("\n") || "Of the tools that earlier notices named, count only on those that use_tool finds."
