/**
 * A role from its file. Where its limits are in any doubt it gets no tools. Leaving it out would not do, since a wider
 * role of the same name would then take its place.
 */
import { clip } from "@mortise/core"
import type { Role } from "@mortise/tools-workflow"
import type { Document } from "./Document.ts"

export const toRole = (document: Document, warn: (problem: string) => void): Role => {
  const { body, description, name } = document
  const tools = toolsOf(document, warn)
  if (tools === undefined) {
    warn(
      "gets no tools, because it is unclear which it should have. " +
        'List them in its front matter, as in `tools: read_file, grep`, or `tools: "*"` for all.'
    )
  }
  return { name, description, prompt: body, tools: [...new Set(tools)] }
}

const ALLOWING = ["tools", "allowedtools"]
const DENYING = "disallowedtools"

const toolsOf = ({ body, fields, header, state }: Document, warn: (problem: string) => void) => {
  const [key, ...others] = ALLOWING.filter((known) => fields.has(known))
  const isMisspelt = [...fields.keys()]
    .some((other) => /tool|^t[ols]{3,5}$/.test(other) && other !== DENYING && !ALLOWING.includes(other))
  // A slip can hide a key in another's value or in the body, even where the YAML is valid.
  const start = state === "missing" ? body : `${header}\n${body.split("\n\n", 1)[0]}`
  const text = start.replace(/^[ \t]*#.*/gm, "")
  const isHidden = state === "missing" || state === "valid"
    ? /^[^\w\n]*[\w-]{0,12}tools?["']?[ \t]*[:=]/im.test(text.replace(/^disallowed[-_]?tools/im, ""))
    : state === "broken" || /(?<!disallowed[-_]?)tools?["']?[ \t]*[:=]/i.test(text)
  if (others.length > 0 || isMisspelt || (key === undefined && isHidden)) return undefined
  if (/disallowed[-_]?tools/i.test(text) && (state === "broken" || !fields.has(DENYING))) return undefined

  const allowed = key === undefined ? ["*"] : namesIn(fields.get(key))
  const denied = fields.has(DENYING) ? namesIn(fields.get(DENYING)) : []
  if (allowed === undefined || denied === undefined) return undefined
  for (const name of allowed.filter((one) => one.includes("("))) {
    warn(`does not get ${clip(name, 60)}: a role has a tool whole or not at all.`)
  }
  return [
    ...allowed.filter((name) => !name.includes("(")).flatMap(translate),
    ...denied.flatMap((name) => translate(name.replace(/\(.*/s, "")))
      .flatMap((name) => LIKE.find((group) => group.includes(name)) ?? name).map((name) => `!${name}`)
  ]
}

/** Undefined unless all of it is names. Prose such as "all but Bash" would otherwise grant what it means to deny. */
const namesIn = (value: unknown): Array<string> | undefined => {
  const items: ReadonlyArray<unknown> = Array.isArray(value) ? value : [value]
  if (!items.every((item) => typeof item === "string")) return undefined
  const phrases = items.flatMap((item) => item.match(/(\([^()]*\)|[^,;\n])+/g) ?? [])
    .map((phrase) => phrase.match(/(\([^()]*\)|\S)+/g) ?? [])
  const isName = (word: string, words: ReadonlyArray<string>) =>
    /^[\w*][\w*-]*(\(.*\))?$/.test(word) && (words.length === 1 || /[_(]/.test(word) || FOREIGN.has(word.toLowerCase()))
  return phrases.every((words) => words.every((word) => isName(word, words))) ? phrases.flat() : undefined
}

const translate = (name: string) => FOREIGN.get(name.toLowerCase()) ?? [name.toLowerCase()]

/** Other agents' names for tools. */
const FOREIGN = new Map(Object.entries({
  read: ["read_file", "read_all"],
  write: ["write_file"],
  edit: ["edit_file"],
  multiedit: ["edit_file"],
  patch: ["apply_patch"],
  bash: ["bash"],
  shell: ["bash"],
  run_shell_command: ["bash"],
  bashoutput: ["task_status"],
  glob: ["glob"],
  grep: ["grep"],
  ls: ["ls"],
  list: ["ls"],
  webfetch: ["web_fetch"],
  websearch: ["web_search"],
  todowrite: ["todo_write"],
  askuserquestion: ["question"],
  skill: ["skill_read"],
  agent: ["task"]
}))

/** Tools that can do one another's work, so that denying one denies them all. */
const LIKE = [
  ["bash", "bash_pty", "background_bash", "terminal"],
  ["write_file", "edit_file", "apply_patch", "compose_files", "delete_file", "move_file"],
  ["task", "spawn_batch"]
]
