export { makeSkillRead, type Skill, skillsSection } from "./skillRead.ts"
export { think } from "./think.ts"
export { makeUseTool } from "./useTool.ts"
