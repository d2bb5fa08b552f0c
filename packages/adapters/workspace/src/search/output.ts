/** ripgrep's JSON records, as lines of files. */
import { type FileMatches, TextFormat } from "@mortise/core"
import * as Path from "node:path"
import { LINE_NUMBER, MAX_RECORD_LENGTH } from "./run.ts"

/** What is not UTF-8 comes in base64. */
type Text = { readonly text: string } | { readonly bytes: string }

export interface LineRecord {
  readonly type: "match" | "context"
  readonly data: { readonly lines: Text; readonly line_number: number }
}

type Output =
  | LineRecord
  | { readonly type: "end"; readonly data: { readonly path: Text; readonly binary_offset: number | null } }
  | { readonly type: "begin" | "summary" }

const TOO_LONG = "[a line too long to show]"

export const parseRecord = (record: string): Output => {
  if (record.length < MAX_RECORD_LENGTH) return JSON.parse(record) as Output
  const type = record.startsWith('{"type":"match"') ? "match" : "context"
  const line = Number(LINE_NUMBER.exec(record)?.[1] ?? 0)
  return { type, data: { lines: { text: TOO_LONG }, line_number: line } }
}

export const toText = (value: Text): string =>
  "text" in value ? value.text : Buffer.from(value.bytes, "base64").toString()

export const tidyPath = (path: string): string =>
  Path.isAbsolute(path) ? path : Path.normalize(path).replaceAll(Path.sep, "/")

/** Past this much of one file's lines, its context is dropped, and only short matching lines keep their text. */
const MAX_HELD_LENGTH = 16 * 1024 * 1024
const SHORT_LINE_LENGTH = 1000

/** The lines of one file, in bounded memory. */
export class HeldLines {
  readonly lines: Array<FileMatches["lines"][number]> = []
  #length = 0

  add({ data, type }: LineRecord, line = data.line_number): void {
    const text = TextFormat.withoutLineEnd(toText(data.lines))
    const isMatch = type === "match"
    this.#length += text.length
    const hasRoom = this.#length <= MAX_HELD_LENGTH
    const shown = hasRoom || text.length <= SHORT_LINE_LENGTH ? text : TOO_LONG
    if (hasRoom || isMatch) this.lines.push({ line, text: shown, isMatch })
  }
}
