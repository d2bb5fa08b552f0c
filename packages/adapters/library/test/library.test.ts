import { makeTempFolder } from "@mortise/testing"
import { roleAllows, withBuiltInRoles } from "@mortise/tools-workflow"
import { Effect } from "effect"
import { spawnSync } from "node:child_process"
import * as Path from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { loadLibrary } from "../src/index.ts"

/** The user's folder is "../user", and the state folder "../home". */
const load = async (files, prepare = (_root) => {}) => {
  const folder = makeTempFolder(files)
  onTestFinished(() => folder.remove())
  const { home, root } = folder
  prepare(root)
  return { root, ...await Effect.runPromise(loadLibrary({ root, home, env: { HOME: Path.join(root, "../user") } })) }
}

const PDF = ".mortise/skills/pdf/SKILL.md"
const skill = (description) => `---\ndescription: ${description}\n---\nSteps.\n`

describe("skills", () => {
  it("come from six places, and the project's win", async () => {
    const places = [".mortise", ".agents", ".claude", "../home", "../user/.agents", "../user/.claude"]
    const files = places.flatMap((place, rank) =>
      places.slice(0, rank + 1).map((_, index) => [`${place}/skills/s${index}/SKILL.md`, skill(place)])
    )
    const { skills, warnings } = await load(Object.fromEntries(files))
    expect([skills.map(({ description }) => description), warnings]).toEqual([places, []])
  })

  const clean = "---\nname: pdf\ndescription: Fill café forms\n---\n\n# Steps\n\n    indented\n"
  it.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a BOM", `\ufeff${clean}`],
    ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["Latin-1", Buffer.from(clean, "latin1")],
    ["decomposed accents", clean.normalize("NFD")],
    ["stray white space", `\n${clean.replaceAll("\n", " \n")}\n\n`],
    ["other letter case", clean.replace("name: pdf", "Name: PDF").replace("description", "DESCRIPTION")],
    ["a folded value", clean.replace("Fill ", ">\n  Fill\n  ")],
    ["no space after a colon", clean.replace(": Fill", ":Fill")]
  ])("have one version with %s", async (_, saved) => {
    const [expected, actual] = [await load({ [PDF]: clean }), await load({ ".mortise/Skills/x/skill.MD": saved })]
    const { description, name, version } = expected.skills[0]
    expect(actual).toMatchObject({ skills: [{ name, description, version }], warnings: [] })
  })

  it("change version with their text", async () => {
    const [a, b] = [await load({ [PDF]: clean }), await load({ [PDF]: `${clean}More.` })]
    expect(a.skills[0]).toMatchObject({ body: "# Steps\n\n    indented", folder: `${a.root}/.mortise/skills/pdf` })
    expect(a.skills[0].version).not.toBe(b.skills[0].version)
  })

  const check = async (files, description, warning) => {
    const { skills, warnings } = await load(files)
    expect(skills.map((one) => one.description)).toEqual(description ? [description] : [])
    expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : [])
  }

  it.each([
    [skill("Use when: a form: PDF"), "Use when: a form: PDF", ""],
    [skill('"Fill" forms'), '"Fill" forms', ""],
    [skill("[beta] forms"), "[beta] forms", ""],
    ["# Fill forms\nSteps.", "Fill forms", "SKILL.md has no description"],
    ["---\ndescription: Forms\n\nSteps.", "Forms", "broken front matter"],
    ["---\ndescription: Forms\n}{\n---\nSteps.", "Forms", "broken front matter"],
    [skill("Forms\ndisable-model-invocation: true"), "", ""],
    ["", "", "empty"],
    [new Uint8Array([0, 1, 2, 3, 0, 0, 0]), "", "not text"],
    [{ symlink: "gone" }, "", "link to nothing"],
    [{ symlink: "SKILL.md" }, "", "loop"]
  ])("load or warn: %j", (content, description, warning) => check({ [PDF]: content }, description, warning))

  const outside = { "../out/pdf/SKILL.md": skill("Out") }
  it.each([
    ["a huge file", { [PDF]: "x".repeat(300_000) }, "", "over 256 KiB"],
    ["no SKILL.md", { ".mortise/skills/pdf/a.txt": "" }, "", "has no SKILL.md"],
    ["no folder", { ".mortise/skills/pdf.md": skill("A"), ".mortise/skills/README.md": "" }, "", "folder of its own"],
    ["a file for a folder", { ".mortise/skills": "", ".claude": "" }, "", "not a folder"],
    ["one name twice", { [PDF]: skill("A"), ".mortise/skills/z/SKILL.md": skill("B\nname: pdf") }, "A", "also named"],
    ["a file linked out", { ...outside, [PDF]: { symlink: "../../../../out/pdf/SKILL.md" } }, "", "outside"],
    ["a folder linked out", { ...outside, ".claude/skills/pdf": { symlink: "../../../out/pdf" } }, "", "outside"],
    ["all linked out", { ...outside, ".claude/skills": { symlink: "../../out" } }, "", "outside"],
    ["a link to a secret", { ".env": "KEY=1", [PDF]: { symlink: "../../../.env" } }, "", "secrets"],
    ["a link within", { [PDF]: skill("A"), ".claude/skills": { symlink: "../.mortise/skills" } }, "A", ""],
    ["the user's link", { ...outside, "../home/skills/pdf": { symlink: "../../out/pdf" } }, "Out", ""]
  ])("load or warn with %s", (_, files, description, warning) => check(files, description, warning))

  it.skipIf(process.platform === "win32")("do not wait on a pipe", async () => {
    const { warnings } = await load({ ".mortise/skills/pdf/": "" }, (root) => spawnSync("mkfifo", [`${root}/${PDF}`]))
    expect(warnings).toEqual([expect.stringContaining("not a regular file")])
  })
})

describe("roles", () => {
  const PROBES = ["read_file", "grep", "edit_file", "apply_patch", "bash", "terminal", "git_log"]
  const allowed = (role) => PROBES.filter((name) => roleAllows(role, name))
  const check = async (text, tools, warns) => {
    const { roles, warnings } = await load({ ".mortise/agents/Scout.md": text })
    expect(roles.map((role) => [role.name, allowed(role)])).toEqual([["scout", tools]])
    expect(warnings.length > 0).toBe(warns)
  }
  const role = (lines) => `---\ndescription: Looks\n${lines}\n---\nLook.\n`

  it.each([
    ["", PROBES],
    ["# tools: Read", PROBES],
    ["note: Use when: asked", PROBES],
    ["tools: *", PROBES],
    ["tools: []", []],
    ["tools: Read, Grep", ["read_file", "grep"]],
    ["Tools: [read_file, git_*]", ["read_file", "git_log"]],
    ["tools:\n- Edit\n- Bash", ["edit_file", "bash"]],
    ["tools:\n\t- Edit\n\t- Bash", ["edit_file", "bash"]],
    ["allowed-tools: Read Grep", ["read_file", "grep"]],
    ["note: Has these tools: two\ntools: Read # , Bash", ["read_file"]],
    ["disallowedTools: Edit, Bash(rm:*)", ["read_file", "grep", "git_log"]]
  ])("read %j", (lines, tools) => check(role(lines), tools, false))

  it.each([
    [role("tools: Read, Bash(git add:*, git log:*)"), ["read_file"]],
    [role("stray words\ntools: Read"), ["read_file"]],
    ...[
      "tools:",
      "tools Read",
      "tools = Read",
      "  tools: Read",
      "note: >\n  text\n  tools: Read",
      "note: a tools: Read",
      "tool: Read",
      "toosl: Read",
      "tools: [Read # , Bash",
      "tools: all except Bash, Edit",
      "tools:\n  bash: false",
      "tools: Read\ntools: Bash",
      "tools: Read\nTOOLS: Bash",
      "tools: Bash\n  disallowedTools: Bash",
      "disallowedTools: Edit,\nBash",
      "---\ntools: Read"
    ].map((lines) => [role(lines), []]),
    ["---\ndescription: Looks\n\ntools: Read\nLook.", []],
    ["description: Looks\ntools: Read\n---\nLook.", []],
    [`# Scout\n\n${role("tools: Read")}`, []],
    ["+++\ntools = ['Read']\n+++\nLook.", []]
  ])("are never widened by %j", (text, tools) => check(text, tools, true))

  it("prefer the project's, and keep the body as the prompt", async () => {
    const { roles } = await load({ ".mortise/agents/a.md": role("tools: grep"), "../home/agents/a.md": role("") })
    expect(roles).toEqual([{ name: "a", description: "Looks", prompt: "Look.", tools: ["grep"] }])
  })

  it("that are built in all read and pass MCP tools, and only some edit", () => {
    const having = (tool) => withBuiltInRoles([]).filter((one) => roleAllows(one, tool)).map(({ name }) => name)
    for (const tool of ["read_file", "grep", "use_tool", "mcp__db__query"]) expect(having(tool)).toHaveLength(8)
    expect(having("edit_file")).toEqual(["doc-writer", "debugger", "file-organizer", "tester"])
    expect(having("git_commit")).toEqual(["code-analyzer", "file-organizer"])
  })
})
