/** Earlier prompts, one JSON line each, in a file that every running copy appends to. Losing it must never stop a session. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"

const VERSION = 1
/** The file is cut back to these when it has grown to twice either. */
const KEEP = { entries: 1000, chars: 1_000_000 }
/** A longer prompt would push out too many others. Its session's log still has it. */
const MAX_ENTRY_CHARS = 100_000
/** The lock is held for one read and one write, so one this old was left by a crash. */
const STALE_LOCK_MS = 5000
const LOCK = { attempts: 100, pauseMs: 5 }

export interface History {
  /** Oldest first: what the file held when it was opened, and what was added here since. */
  readonly entries: ReadonlyArray<string>
  add(text: string): void
}

export const openHistory = (file: string): History => {
  const entries = newest(orUndefined(() => read(file))?.texts ?? [])
  return {
    entries,
    add(text) {
      if (text.trim() === "" || text.length > MAX_ENTRY_CHARS || text === entries.at(-1)) return
      if (entries.push(text) > KEEP.entries) entries.shift()
      orUndefined(() => store(file, text))
    }
  }
}

const lineOf = (text: string) => `${JSON.stringify({ version: VERSION, text })}\n`

const read = (file: string) => {
  const content = Fs.existsSync(file) ? Fs.readFileSync(file, "utf8") : ""
  const records = content.split("\n").map((line) =>
    // Trimming also takes off a byte order mark.
    orUndefined(() => JSON.parse(line.trim()) as { readonly version?: unknown; readonly text?: unknown } | null) ?? {}
  )
  return {
    content,
    texts: records.flatMap(({ text, version }) => (version === VERSION && typeof text === "string" ? [text] : [])),
    isNewer: records.some(({ version }) => typeof version === "number" && version > VERSION)
  }
}

const newest = (texts: ReadonlyArray<string>): Array<string> => {
  const recent = texts.slice(-KEEP.entries)
  let room = KEEP.chars
  return recent.slice(recent.findLastIndex((text) => (room -= lineOf(text).length) < 0) + 1)
}

const store = (file: string, text: string) => {
  Fs.mkdirSync(Path.dirname(file), { recursive: true, mode: 0o700 })
  withLock(`${file}.lock`, (isHeld) => {
    const { content, isNewer, texts } = read(file)
    if (isNewer) return
    // Appends are safe beside each other, but one made during a rewrite would be lost.
    if (isHeld && (texts.length >= 2 * KEEP.entries || content.length >= 2 * KEEP.chars)) {
      const target = Fs.realpathSync(file)
      Fs.writeFileSync(`${target}.new`, newest([...texts, text]).map(lineOf).join(""), { mode: 0o600 })
      Fs.renameSync(`${target}.new`, target)
    } else {
      const isTorn = content !== "" && !content.endsWith("\n")
      Fs.appendFileSync(file, (isTorn ? "\n" : "") + lineOf(text), { mode: 0o600 })
    }
    Fs.chmodSync(file, 0o600)
  })
}

const withLock = (lock: string, action: (isHeld: boolean) => void) => {
  for (let tried = 0; tried < LOCK.attempts; tried++) {
    try {
      Fs.mkdirSync(lock)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") break
      const ageMs = orUndefined(() => Math.abs(Date.now() - Fs.statSync(lock).mtimeMs)) ?? 0
      if (ageMs > STALE_LOCK_MS) orUndefined(() => Fs.rmdirSync(lock))
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK.pauseMs)
      continue
    }
    try {
      return action(true)
    } finally {
      Fs.rmdirSync(lock)
    }
  }
  action(false)
}
