/** Skills as the model meets them: one line each in the prompt, and the whole text when it asks. */
import { byteLength, clip, nearest, Paths, plural, Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"

export interface Skill {
  readonly name: string
  /** One line. */
  readonly description: string
  /** A short hash of the content, the same however the file was saved. */
  readonly version: string
  /** Absolute, with links resolved. Reading tools must be allowed to read under it. */
  readonly folder: string
  readonly body: string
}

const MAX_LIST_BYTES = 8000
const MIN_DESCRIPTION_BYTES = 80

export const makeSkillRead = (skills: ReadonlyArray<Skill>): Tool.Tool =>
  Tool.make({
    name: "skill_read",
    loads: ({ name }) => ({ type: "skill", name }),
    readOnly: true,
    description: "Load a skill: instructions for one kind of task, and the folder of the files that they mention.",
    input: Schema.Struct({ name: Schema.String }),
    run: ({ name }) => {
      const skill = skills.find((known) => fold(known.name) === fold(name))
      return skill
        ? Effect.succeed(
          `Skill ${skill.name} (${skill.version}). Its relative paths start at ${skill.folder}, ` +
            `whose files you may read.\n\n${skill.body}`
        )
        : Effect.fail(new ToolFailure({ message: describeMiss(name, sorted(skills).map((known) => known.name)) }))
    }
  })

/** For the system prompt. Descriptions are shortened before any skill is left out. */
export const skillsSection = (skills: ReadonlyArray<Skill>): string => {
  if (skills.length === 0) return ""
  const listed = (maxBytes: number) =>
    sorted(skills).map(({ description, name, version }) => `- ${name} (${version}): ${clip(description, maxBytes)}`)
  const lines = [MAX_LIST_BYTES, 640, 320, 160].map(listed).find((all) => fitting(all).length === all.length) ??
    fitting(listed(MIN_DESCRIPTION_BYTES))
  const left = skills.length - lines.length
  return [
    "Skills hold instructions for particular tasks. Before a task that one fits, load it with use_tool: " +
    '{"name":"skill_read","args":{"name":"NAME"}}.',
    ...lines,
    ...left > 0 ? [`And ${plural(left, "more skill")}. An empty name lists them all.`] : []
  ].join("\n")
}

const fitting = (lines: ReadonlyArray<string>) => {
  let bytes = 0
  return lines.filter((line) => (bytes += byteLength(line) + 1) <= MAX_LIST_BYTES)
}

const sorted = (skills: ReadonlyArray<Skill>) => skills.toSorted((a, b) => Paths.compare(a.name, b.name))

const fold = (name: string) => name.normalize().trim().toLowerCase()

const describeMiss = (name: string, names: ReadonlyArray<string>) => {
  const miss = `There is no skill named "${clip(name, 100)}".`
  if (names.length === 0) return `${miss} None is installed.`
  const hint = names.length > 10 && name !== "" ? ` The nearest are ${nearest(name, names, 3).join(", ")}.` : ""
  return `${miss}${hint} The skills are: ${names.join(", ")}.`
}
