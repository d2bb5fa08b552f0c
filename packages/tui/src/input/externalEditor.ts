/** Writing a prompt in the user's own editor. The caller gives up the terminal meanwhile, and keeps its text on an error. */
import { TextFormat } from "@mortise/core"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs/promises"
import { tmpdir } from "node:os"
import * as Path from "node:path"

type Env = Readonly<Record<string, string | undefined>>
type Edited = string | { readonly error: string }

const NOT_FOUND = 127
/** An editor that ends this soon with nothing saved has most likely handed the file to a window of its own. */
const DETACHED_MS = 1000
const WINDOWED = /^["']?(?:[^"']*\/)?(?:code|code-insiders|codium|cursor|subl|zed|mate)\b(?!.*\s(?:-w|--wait)\b)/

export const editExternally = async (text: string, env: Env): Promise<Edited> => {
  const editor = env["VISUAL"]?.trim() || env["EDITOR"]?.trim()
  if (!editor) return { error: "No editor is set. Set VISUAL or EDITOR, as in EDITOR=nano." }
  let folder: string | undefined
  let isKept = false
  try {
    // Only its owner can enter the folder, which also hides the editor's swap and backup files.
    folder = await Fs.mkdtemp(Path.join(env["TMPDIR"] || tmpdir(), "mortise-"))
    const file = Path.join(folder, "prompt.md")
    await Fs.writeFile(file, text, { mode: 0o600 })
    const startedAt = performance.now()
    const failure = await run(editor, file, env)
    const bytes = await Fs.readFile(file).catch(() => undefined)
    const isChanged = bytes !== undefined && !bytes.equals(Buffer.from(text))
    const saved = isChanged ? TextFormat.decode(bytes)?.text : text
    if (failure !== undefined || bytes === undefined || saved === undefined) {
      isKept = isChanged
      const cause = failure ?? (bytes === undefined ? "removed the file" : "saved something that is not text")
      const kept = isKept ? ` What it saved is in ${file}.` : ""
      return { error: `The editor (${editor}) ${cause}. The prompt is unchanged.${kept}` }
    }
    if (!isChanged && WINDOWED.test(editor) && performance.now() - startedAt < DETACHED_MS) {
      return { error: `The editor did not wait for the file to be closed. Set VISUAL to: ${editor} --wait` }
    }
    if (!isChanged) return text
    const edited = saved.replace(/\r\n?/g, "\n")
    // Most editors add a line end at the end of a file.
    return text.endsWith("\n") ? edited : edited.replace(/\n$/, "")
  } catch (error) {
    return { error: `Could not start the editor: ${(error as Error).message}. The prompt is unchanged.` }
  } finally {
    if (folder !== undefined && !isKept) await Fs.rm(folder, { recursive: true, force: true }).catch(() => {})
  }
}

/** Gives what went wrong, if anything. The setting is a shell command, as it is for git; the file's name stays an argument. */
const run = async (editor: string, file: string, env: Env): Promise<string | undefined> => {
  const isPath = Path.isAbsolute(editor) && await Fs.stat(editor).then((stat) => stat.isFile(), () => false)
  const child = spawn("/bin/sh", ["-c", `${isPath ? '"$0"' : editor} "$@"`, editor, file], { env, stdio: "inherit" })
  const [status, signal] = await once(child, "exit") as [number | null, string | null]
  if (status === NOT_FOUND) return "was not found; check VISUAL and EDITOR"
  return status === 0 ? undefined : signal === null ? `ended with status ${status}` : `was stopped by ${signal}`
}
