import { Effect } from "effect"
import { expect, it } from "vitest"
import { makeSkillRead, skillsSection } from "../src/skillRead.ts"

const skill = (name, description = `About ${name}`) => ({
  name,
  description,
  version: "0123abcd",
  folder: `/skills/${name}`,
  body: `Steps for ${name}.`
})

const read = (skills, name) =>
  Effect.runSync(
    Effect.flatMap(makeSkillRead(skills).prepare({ name }), ({ execute }) => execute)
      .pipe(Effect.match({ onSuccess: ({ content }) => content, onFailure: ({ message }) => `Failed: ${message}` }))
  )

it.each([
  [
    ["pdf"],
    " PDF",
    "Skill pdf (0123abcd). Its relative paths start at /skills/pdf, whose files you may read.\n\nSteps for pdf."
  ],
  [["pdf", "deploy"], "../pdf", 'Failed: There is no skill named "../pdf". The skills are: deploy, pdf.'],
  [[], "pdf", 'Failed: There is no skill named "pdf". None is installed.']
])("among %j, reads %j", (names, name, expected) => expect(read(names.map((one) => skill(one)), name)).toBe(expected))

it("lists skills in one order, and says nothing of none", () => {
  expect(skillsSection([])).toBe("")
  expect(skillsSection([skill("pdf"), skill("deploy")]).split("\n").slice(1))
    .toEqual(["- deploy (0123abcd): About deploy", "- pdf (0123abcd): About pdf"])
})

it.each([[40, false], [900, true]])("bounds the list of %i long descriptions", (count, leavesOut) => {
  const section = skillsSection(Array.from({ length: count }, (_, index) => skill(`s${index}`, "語".repeat(1000))))
  expect(Buffer.byteLength(section)).toBeLessThan(8300)
  const left = Number(/And (\d+) more skills/.exec(section)?.[1] ?? 0)
  expect([left > 0, section.match(/^- /gm).length + left]).toEqual([leavesOut, count])
})
