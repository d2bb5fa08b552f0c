/**
 * What each session does: its repository, its steps, the model that takes them, and the files that must come of it.
 * No change is safe to make twice, so one that is lost or doubled shows in the files.
 */
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import * as Path from "node:path"

/**
 * By path. The name of an executable one ends in `*`.
 * @typedef {Record<string, string>} Files
 */
/** @typedef {{ name: string, args: Record<string, string>, change?: (files: Files) => void }} Step */

/** @type {Files} */
const FILES = {
  "notes.txt": "end\n",
  "ledger.txt": "",
  "old.sh": "echo old\n",
  ...Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`docs/${at}.md`, `Page ${at}.\n`.repeat(100)]))
}
const HALFWAY = 9
export const [MAY_HAVE_BEGUN, NOT_BEGUN] = ["may have done some or all", "It had not begun"]

export const nameOf = (/** @type {number} */ number) => `r${String(number).padStart(4, "0")}`

/** @param {string} cwd @param {Array<string>} words */
export const git = (cwd, ...words) =>
  execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...words], {
    cwd,
    encoding: "utf8",
    env: { PATH: process.env["PATH"] },
    stdio: ["ignore", "pipe", "ignore"]
  })

/**
 * Makes `folder/NAME` for each name, all with the same first commit.
 * @param {string} folder
 * @param {Array<string>} names
 */
export const makeRepositories = (folder, names, { isBare = true } = {}) => {
  const first = Fs.mkdtempSync(`${folder}-first-`)
  for (const [path, text] of Object.entries(FILES)) {
    Fs.mkdirSync(Path.dirname(`${first}/${path}`), { recursive: true })
    Fs.writeFileSync(`${first}/${path}`, text)
  }
  for (const line of ["init -q -b main --template=", "add .", "commit -qm first", "repack -adq"]) {
    git(first, ...line.split(" "))
  }
  if (isBare) git(first, "config", "core.bare", "true")
  for (const name of names) Fs.cpSync(isBare ? `${first}/.git` : first, `${folder}/${name}`, { recursive: true })
  return names.map((name) => `${folder}/${name}`)
}

/**
 * With a `witness`, each command first tells that address which call it is. Then every third session also needs two
 * approvals, and every fifth is in no batch and has two prompts.
 * @param {{ steps: number, witness?: string }} options
 */
export const makeTask = ({ steps, witness }) => {
  const asks = (/** @type {string} */ name) => witness !== undefined && Number(name.slice(1)) % 3 === 0
  const isAlone = (/** @type {string} */ name) => witness !== undefined && Number(name.slice(1)) % 5 === 4
  const markOf = (/** @type {string} */ name, /** @type {number} */ at) => `${name}-step-${at}.`

  /**
   * Undefined for an answer.
   * @type {(name: string, at: number, call: number) => Step | undefined}
   */
  const stepOf = (name, at, call) => {
    const mark = markOf(name, at)
    if (at === steps - 1 || (at === HALFWAY && isAlone(name))) return undefined
    if (at % 5 === 0) return { name: "read_file", args: { path: "notes.txt" } }
    if (at % 5 === 1) {
      return {
        name: "edit_file",
        args: { path: "notes.txt", old_string: "end", new_string: `${mark}\nend` },
        change: (files) => void (files["notes.txt"] = `${files["notes.txt"]}`.replace("end", `${mark}\nend`))
      }
    }
    if (at % 5 === 3) {
      const [path, content] = [at === 13 && asks(name) ? ".husky/note" : `made/${at}.txt`, `${mark}\n`]
      return { name: "write_file", args: { path, content }, change: (files) => void (files[path] = content) }
    }
    const command = [
      ...witness === undefined ? [] : [`curl -fsS ${witness}/${name}-${call}/$WORKER`],
      ...at === 7 && asks(name) ? ["printenv > /dev/null"] : [],
      `echo ${mark} >> ledger.txt`,
      ...at === 4 ? ["mv old.sh new.sh", "chmod +x new.sh"] : [],
      ...at === 12 ? ["git add -A", "git -c user.name=a -c user.email=a@example.com commit -qm Halfway"] : []
    ].join(" && ")
    const change = (/** @type {Files} */ files) => {
      files["ledger.txt"] += `${mark}\n`
      if (at !== 4) return
      files["new.sh*"] = `${files["old.sh"]}`
      delete files["old.sh"]
    }
    return { name: "bash", args: { command }, change }
  }

  /**
   * It remembers nothing: the reply follows from the conversation. After a call that was cut off it looks at the files,
   * and makes a new call if the change is not there.
   * @param {import("@mortise/testing").MockRequest} request
   */
  const reply = ({ body: { messages } }) => {
    const name = /\/(r\d{4})\b/.exec(String(messages[0]?.content))?.[1] ?? ""
    const said = messages.filter(({ role }) => role === "assistant")
    const take = (/** @type {number} */ at) => {
      const step = stepOf(name, at, said.length)
      return { text: `Step ${at}`, calls: step ? [{ name: step.name, args: step.args }] : [] }
    }
    const check = (/** @type {number} */ at) => {
      const command = `grep -rqF --exclude-dir=.git ${markOf(name, at)} . && echo there || echo missing`
      return { text: `Check ${at}`, calls: [{ name: "bash", args: { command } }] }
    }
    const last = said.at(-1)
    if (!last) return take(0)
    const [verb, number] = String(last.content).split(" ")
    const [at, next] = [Number(number), messages[messages.indexOf(last) + 1]]
    const result = next?.role === "tool" ? String(next.content) : NOT_BEGUN
    if (!stepOf(name, at, 0)) return take(at + 1)
    if (verb === "Check" && result.startsWith("missing")) return take(at)
    if (verb === "Check") return result.startsWith("there") ? take(at + 1) : check(at)
    if (result.includes(MAY_HAVE_BEGUN)) return check(at)
    return take(result.includes(NOT_BEGUN) ? at : at + 1)
  }

  const filesOf = (/** @type {string} */ name) => {
    const files = { ...FILES }
    for (let at = 0; at < steps; at++) stepOf(name, at, 0)?.change?.(files)
    return files
  }

  return { steps, asks, isAlone, reply, filesOf }
}

/** @typedef {ReturnType<typeof makeTask>} Task */
