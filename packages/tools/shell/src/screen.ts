/** A terminal emulator that turns what a program draws into the text that a person would see. */
import type { Command } from "@mortise/core"
import type { IBuffer, IMarker } from "@xterm/headless"
import { Effect, Queue, Stream } from "effect"

const COLUMNS = 160
const ROWS = 50
/** Lines are passed on long before the emulator's own history would drop them. */
const SCROLLBACK = 1000
const SCROLLS_PER_HARVEST = 200
/** Output that the emulator has not got round to. Past this it is dropped, so that a flood cannot fill memory. */
const MAX_BACKLOG = 1024 * 1024
const END_OF_INPUT_EVERY_MS = 500

export type Screen = Effect.Success<ReturnType<typeof makeScreen>>

/** `onSettled` gets the lines that have scrolled off the top, which nothing can redraw. */
export const makeScreen = Effect.fnUntraced(function*(onSettled: (text: string) => void) {
  const xterm = yield* Effect.promise(() => import("@xterm/headless"))
  const { Terminal } = "default" in xterm ? xterm.default : xterm
  const emulator = new Terminal({
    cols: COLUMNS,
    rows: ROWS,
    scrollback: SCROLLBACK,
    allowProposedApi: true,
    logLevel: "off"
  })
  const { normal } = emulator.buffer
  const typed = yield* Queue.dropping<string>(1000)
  const type = (text: string) => void Queue.offerUnsafe(typed, text)
  // Programs ask their terminal where the cursor is, and wait for the answer.
  emulator.onData(type)

  /** The first line that has not been passed on. A marker follows its line, and dies if the screen is cleared. */
  let unread: IMarker | undefined
  const firstUnread = () => Math.max(0, unread?.line ?? 0)
  const passOn = (end: number) => {
    if (emulator.buffer.active !== normal || end <= firstUnread()) return
    onSettled(textOf(normal, firstUnread(), end))
    unread?.dispose()
    unread = emulator.registerMarker(end - normal.baseY - normal.cursorY)
  }
  // One line short of the screen, where no erasing reaches the marker.
  const harvest = () => passOn(normal.baseY - 1)
  let scrolls = 0
  emulator.onScroll(() => {
    if (++scrolls % SCROLLS_PER_HARVEST === 0) harvest()
  })

  let [backlog, dropped] = [0, 0]
  const noteDropped = () => {
    if (dropped > 0) emulator.write(`\x18\r\n[${dropped} characters came too fast to show.]\r\n`)
    dropped = 0
  }
  const onOutput = (text: string) => {
    if (backlog > MAX_BACKLOG) return void (dropped += text.length)
    noteDropped()
    backlog += text.length
    emulator.write(text, () => void (backlog -= text.length))
  }

  const withInput = (input: Stream.Stream<string>): Pick<Command, "onOutput" | "terminal"> => ({
    onOutput,
    terminal: { columns: COLUMNS, rows: ROWS, input }
  })

  return {
    emulator,
    type,
    /** For a command that is typed to. */
    attended: withInput(Stream.fromQueue(typed)),
    /** For one that nobody types to: Ctrl-D answers whatever reads. */
    unattended: withInput(
      Stream.merge(
        Stream.fromQueue(typed),
        Stream.map(Stream.drop(Stream.tick(END_OF_INPUT_EVERY_MS), 1), () => "\x04")
      )
    ),
    /** Waits until all output so far has been drawn. */
    settle: Effect.callback<void>((resume) => {
      noteDropped()
      emulator.write("", () => resume(Effect.void))
    }),
    /** Passes on the lines above the cursor, so that they are not shown again. */
    markRead: () => passOn(normal.baseY + normal.cursorY),
    /** What has not been passed on, with a full-screen program's picture last. */
    rest: () => {
      const { active } = emulator.buffer
      return [textOf(normal, firstUnread(), normal.length), active === normal ? "" : textOf(active, 0, ROWS)]
        .map((text) => text.trimEnd()).filter(Boolean).join("\n")
    }
  }
})

/** A line that the screen wrapped comes out whole. */
const textOf = (buffer: IBuffer, start: number, end: number): string => {
  let text = ""
  for (let row = start; row < end; row++) {
    const line = buffer.getLine(row)?.translateToString(true) ?? ""
    text += buffer.getLine(row + 1)?.isWrapped ? line : `${line.trimEnd()}\n`
  }
  return text
}
