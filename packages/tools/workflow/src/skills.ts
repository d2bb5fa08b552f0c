import { type Part, Registry } from "@mortise/core"
import { Result } from "effect"
import { makeSkillRead, type Skill, skillsSection } from "./skillRead.ts"

/** Lists these skills in the prompt of an agent that can load one. The host must let their folders be read. */
export const skills = (installed: ReadonlyArray<Skill>) => {
  const skillRead = makeSkillRead(installed)
  return {
    name: "skills",
    tools: [skillRead],
    prompt: Registry.useSync((
      registry
    ) => (Result.isSuccess(registry.find(skillRead.name)) ? skillsSection(installed) : ""))
  } satisfies Part
}
