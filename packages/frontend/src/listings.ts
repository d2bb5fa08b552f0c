/** The commands that list what a session has. */
import { Registry } from "@mortise/core"
import { libraryOf, type ToolsOptions } from "@mortise/sdk"
import { MemoryStore } from "@mortise/tools-memory"
import { Effect } from "effect"

export interface Listing {
  /** Names, each with what is said of it. */
  readonly rows: ReadonlyArray<readonly [string, string]>
  /** What to say if there is no row. */
  readonly otherwise: string
}

export interface ListingCommand {
  readonly name: string
  readonly description: string
  readonly argumentHint?: string
  readonly list: (
    argument: string,
    options: ToolsOptions
  ) => Effect.Effect<Listing, Effect.Error<ReturnType<typeof listMemories>>, Registry | MemoryStore>
}

const listTools = Registry.useSync((registry): Listing => ({
  rows: registry.list().map(({ description, name, tier }) => [
    `${name}${tier === "lazy" ? "" : " ●"}`,
    description.split(/(?<=\.)\s/)[0] ?? ""
  ]),
  otherwise: "There are no tools."
}))

const listSkills = (options: ToolsOptions) =>
  Effect.map(libraryOf(options), ({ skills }): Listing => ({
    rows: skills.map(({ description, name }) => [name, description]),
    otherwise: "There are no skills. Add one as .mortise/skills/NAME/SKILL.md."
  }))

const listMemories = Effect.fnUntraced(function*(argument: string) {
  const store = yield* MemoryStore
  const forgotten = /^forget\s+(\S+)$/i.exec(argument)?.[1]
  if (forgotten !== undefined) {
    const wasThere = yield* store.remove(forgotten)
    return { rows: [], otherwise: wasThere ? `Forgot ${forgotten}.` : `There is no memory ${forgotten}.` }
  }
  const found = argument !== ""
    ? yield* store.search(argument, 20)
    : (yield* Effect.all([store.latest("user", 50), store.latest("project", 50)])).flatMap(({ memories }) => memories)
  return {
    rows: found.map(({ content, id, scope }) => [id, `${content} (${scope})`] as const),
    otherwise: "Nothing is remembered. Ask the agent to remember something."
  }
})

export const LISTINGS: ReadonlyArray<ListingCommand> = [
  { name: "tools", description: "List the tools; ● are in the prompt", list: () => listTools },
  { name: "skills", description: "List the skills", list: (_, options) => listSkills(options) },
  {
    name: "memory",
    argumentHint: "[forget ID]",
    description: "List what is remembered, or forget something",
    list: listMemories
  }
]
