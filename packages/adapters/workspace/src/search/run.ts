/** One run of the ripgrep program. */
import { spawn } from "node:child_process"
import { pipeline } from "node:stream/promises"

export interface Run {
  readonly program: string
  readonly cwd: string
  readonly signal: AbortSignal
  readonly args: ReadonlyArray<string>
  /** What ends each record of the output. */
  readonly separator: string
  readonly input?: AsyncIterable<string>
  /** Gets each line of standard error. */
  readonly onMessage?: (line: string) => void
}

export class QueryRefused extends Error {}

/** A record holds its line twice, once as the match. A longer one is cut, and keeps only its line's number. */
export const MAX_RECORD_LENGTH = 16 * 1024 * 1024
export const LINE_NUMBER = /,"line_number":(\d+),/
const SEAM_LENGTH = 40
const MAX_COMPLAINT_LENGTH = 2000

/** The output, in batches of records. */
export async function* records({ args, cwd, input, onMessage, program, separator, signal }: Run) {
  const child = spawn(program, args, { cwd, signal })
  const closed = new Promise<number | null | Error>((resolve) => child.on("close", resolve).on("error", resolve))
  const fed = pipeline(input ?? [], child.stdin).catch((error: unknown) => error)
  let complaint = ""
  let openMessage = ""
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    const lines = (openMessage + text).split("\n")
    openMessage = lines.pop() ?? ""
    for (const line of lines) {
      onMessage?.(line)
      if (!line.startsWith("rg: DEBUG|") && complaint.length < MAX_COMPLAINT_LENGTH) complaint += `${line}\n`
    }
  })
  let open = ""
  let seam = ""
  let any = false
  try {
    for await (const chunk of child.stdout.setEncoding("utf8") as AsyncIterable<string>) {
      const [first = "", ...rest] = chunk.split(separator)
      if (open.length < MAX_RECORD_LENGTH) open += first
      // The number follows the text, so it would be lost with the rest. A chunk may end in the middle of it.
      else open += LINE_NUMBER.exec(seam + first)?.[0] ?? ""
      seam = (seam + chunk.slice(-SEAM_LENGTH)).slice(-SEAM_LENGTH)
      if (rest.length === 0) continue
      const batch = [open, ...rest]
      open = batch.pop() ?? ""
      any = true
      yield batch
    }
    const status = await closed
    if (signal.aborted) return
    if (status instanceof Error) throw status
    if (status === null) throw new Error(`ripgrep was ended by ${child.signalCode}`)
    // Status 2 also follows a file that could not be read, but then there is output or no complaint.
    if (status === 2 && !any && complaint !== "" && !complaint.includes("No files were searched")) {
      throw new QueryRefused(/^error: .*/m.exec(complaint)?.[0] ?? complaint.replace(/^rg: /, "").split("\n")[0])
    }
    const failure = await fed
    if (input && failure instanceof Error) throw failure
  } finally {
    child.kill()
  }
}
