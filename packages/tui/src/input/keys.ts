/** Cuts what a terminal sends into text, pastes and keys, wherever the chunks happen to end. */
import { decodeSequence, type Input, key, plainKey } from "./sequences.ts"

export type { Input }

/** Esc is also how every sequence begins, so only silence tells the two apart. */
const ESCAPE_WAIT_MS = 30
/** For the rest of what can only be a sequence. */
const SEQUENCE_WAIT_MS = 500
/** A bracketed paste that is silent for this long has lost its end. */
const PASTE_WAIT_MS = 2000
/** A paste without brackets ends at the first pause. */
const BURST_WAIT_MS = 30
/** Nobody types this many characters between two reads. */
const BURST_CHARS = 500
const MAX_SEQUENCE_CHARS = 4096

const ESC = "\x1b"
const PASTE_START = "\x1b[200~"
const PASTE_END = "\x1b[201~"

/* oxlint-disable no-control-regex */
const RUN = /^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+/
/** The Linux console's function keys, rxvt's shifted keys, CSI, SS3, and strings (OSC, DCS, APC). */
const SEQUENCE =
  /^\x1b(?:\[\[[A-E]|\[\d+\$|\[[0-?]*[ -/]*[@-Z\\-~]|O[\d;]*[A-Za-z]|(?:\]\d|P[\d>!]|_G)[^\x00-\x1f]*(?:\x07|\x1b\\))/
const UNFINISHED = /^\x1b(?:\[\[|\[[0-?]+[ -/]*|O[\d;]+|(?:\]\d|P[\d>!]|_G)[^\x00-\x1f]*(?:\x1b$)?)/
const AMBIGUOUS = /^\x1b(?:[[\]OP_]|\x1b[[O]?)?$/
/* oxlint-enable no-control-regex */
const SEVERAL_LINES = /[^\r\n][\r\n]+[^\r\n]/

export interface KeyDecoder {
  push(text: string): void
  dispose(): void
}

export const makeKeyDecoder = (onInput: (input: Input) => void): KeyDecoder => {
  let pending = ""
  let paste: { text: string; readonly isBracketed: boolean } | undefined
  let timer: NodeJS.Timeout | undefined
  let isDisposed = false

  const emit = (input: Input | undefined) => {
    if (input && !isDisposed) onInput(input)
  }
  const consume = (length: number) => {
    const taken = pending.slice(0, length)
    pending = pending.slice(length)
    return taken
  }
  const endPaste = () => {
    const text = paste?.text.replace(/\r\n?/g, "\n")
    paste = undefined
    if (text) emit({ type: "paste", text })
  }

  // Each reader consumes some of `pending`, or returns how long to wait for more. `isLate` says that the wait is over.

  const readBracketed = (open: { text: string }, isLate: boolean): number | undefined => {
    const end = pending.indexOf(PASTE_END)
    if (end === -1 && !isLate) {
      // What is held back may be the start of the closing bracket.
      open.text += consume(Math.max(0, pending.length - PASTE_END.length))
      return PASTE_WAIT_MS
    }
    open.text += consume(end === -1 ? pending.length : end)
    consume(PASTE_END.length)
    endPaste()
    return undefined
  }

  const readBurst = (open: { text: string }, isLate: boolean): number | undefined => {
    open.text += consume(RUN.exec(pending)?.[0].length ?? 0)
    if (pending === "" && !isLate) return BURST_WAIT_MS
    endPaste()
    return undefined
  }

  const readEscape = (isLate: boolean): number | undefined => {
    if (!isLate && AMBIGUOUS.test(pending)) return ESCAPE_WAIT_MS
    // Some terminals send Alt as one more Esc in front of a key's own sequence.
    const hasAlt = pending[1] === ESC
    const rest = pending.slice(hasAlt ? 1 : 0, MAX_SEQUENCE_CHARS)
    const sequence = SEQUENCE.exec(rest)?.[0]
    const unfinished = sequence === undefined ? UNFINISHED.exec(rest)?.[0] : undefined
    if (unfinished === rest && !isLate && pending.length < MAX_SEQUENCE_CHARS) return SEQUENCE_WAIT_MS
    const input = sequence === undefined ? undefined : decodeSequence(sequence, hasAlt)
    if (pending === ESC || (hasAlt && input?.type !== "key")) {
      consume(1)
      emit(key("escape"))
    } else if (sequence !== undefined) {
      consume(sequence.length + Number(hasAlt))
      if (sequence === PASTE_START) paste = { text: "", isBracketed: true }
      emit(input)
    } else if (unfinished !== undefined) consume(unfinished.length)
    else {
      const [, char = ""] = pending.slice(0, 3)
      consume(1 + char.length)
      emit(plainKey(char, true))
    }
    return undefined
  }

  const readPlain = (): undefined => {
    const run = RUN.exec(pending)?.[0]
    if (run === undefined) emit(plainKey(consume(1), false))
    else if (run.length >= BURST_CHARS || SEVERAL_LINES.test(run)) paste = { text: "", isBracketed: false }
    else {
      for (const [piece] of consume(run.length).matchAll(/\r\n|[\r\n\t]|[^\r\n\t]+/g)) {
        emit(/^[\r\n\t]/.test(piece) ? plainKey(piece.charAt(0), false) : { type: "text", text: piece })
      }
    }
  }

  const drain = (isLate: boolean) => {
    clearTimeout(timer)
    while (!isDisposed && (paste || pending !== "")) {
      const waitMs = paste
        ? (paste.isBracketed ? readBracketed : readBurst)(paste, isLate)
        : pending.startsWith(ESC)
        ? readEscape(isLate)
        : readPlain()
      if (waitMs === undefined) continue
      // After a busy spell timers run before reads, so input that is already waiting gets one more turn.
      timer = setTimeout(() => (timer = setTimeout(drain, 1, true)), waitMs)
      return
    }
  }

  return {
    push(text) {
      // Ctrl+C on its own comes from the keyboard, and must work however stuck a paste is.
      if (text === "\x03" || text === "\x1b[99;5u") drain(true)
      pending += text
      drain(false)
    },
    dispose() {
      isDisposed = true
      clearTimeout(timer)
    }
  }
}
