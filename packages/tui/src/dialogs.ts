/** The two kinds of question that take the place of the prompt: a choice, and a line of text. */
import { makeEditor } from "./input/Editor.ts"
import type { Input } from "./input/keys.ts"
import { clean, oneLine, width, wrap } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"
import type { Frame } from "./Screen.ts"

export interface Dialog {
  view(canvas: Canvas, rows: number): Frame
  handle(input: Input): void
  /** Whether this is the start of a message, and no answer. */
  declines?(input: Input): boolean
}

/** `answer` gets undefined if the user backs out. */
export type MakeDialog<A> = (answer: (value: A | undefined) => void) => Dialog

export interface Choice<A> {
  readonly label: string
  readonly detail?: string | undefined
  /** Picks it at once. */
  readonly key?: string | undefined
  readonly value: A
}

const MAX_LISTED = 10

const isCancel = (input: Input) => input.type === "key" && (input.name === "escape" || input.name === "ctrl+c")
const heading = (title: string, { columns, theme }: Canvas) =>
  title === "" ? [] : clean(title).split("\n").flatMap((line) => wrap(theme.bold(line), columns - 1))

/** The rows around the selected one that fit. A menu uses it too. */
export const listLines = (
  choices: ReadonlyArray<Omit<Choice<unknown>, "value">>,
  selected: number,
  { columns, theme }: Canvas,
  rows: number
): Array<string> => {
  const count = Math.max(1, Math.min(MAX_LISTED, rows))
  const start = Math.max(0, Math.min(selected - (count >> 1), choices.length - count))
  const visible = choices.slice(start, start + count)
  const labelWidth = Math.max(0, ...visible.map(({ detail, label }) => (detail ? width(oneLine(label)) : 0)))
  const lines = visible.flatMap(({ detail, key, label }, index) => {
    const isSelected = start + index === selected
    const text = oneLine(label)
    const gap = " ".repeat(Math.max(0, Math.min(labelWidth, columns >> 1) - width(text)) + 2)
    const line = `${isSelected ? theme.accent(text) : text}${detail ? gap + theme.dim(oneLine(detail)) : ""}`
    const lead = `${isSelected ? theme.accent("❯") : " "} ${key ? `${theme.bold(key)}  ` : ""}`
    // What a key would agree to is never cut off.
    return (key ? wrap(line, columns - 1 - width(lead)) : [line]).map((row, at) =>
      (at === 0 ? lead : " ".repeat(width(lead))) + row
    )
  })
  return choices.length > count ? [...lines, theme.dim(`  ${selected + 1} of ${choices.length}`)] : lines
}

export const step = (selected: number, key: string, count: number): number => {
  const by = { "up": -1, "ctrl+p": -1, "down": 1, "ctrl+n": 1 }[key]
  return by === undefined || count === 0 ? selected : (selected + by + count) % count
}

/** Where the choices have no keys, typing narrows them. With `multiple`, keys and space mark, and enter answers. */
export const choose =
  <A>(
    title: string,
    all: ReadonlyArray<Choice<A>>,
    { multiple = false } = {}
  ): MakeDialog<ReadonlyArray<A>> =>
  (answer) => {
    const hasKeys = all.some(({ key }) => key !== undefined)
    const marked = new Set<Choice<A>>()
    let [selected, query] = [0, ""]
    const matching = () =>
      all.filter(({ detail = "", label }) =>
        query.toLowerCase().split(" ").every((word) => `${label} ${detail}`.toLowerCase().includes(word))
      )
    const keyed = (text: string) =>
      multiple && text === " " ? all[selected] : all.find(({ key }) => key === text.toLowerCase())
    const pick = (choice: Choice<A> | undefined) => {
      if (choice && !multiple) answer([choice.value])
      else if (choice && !marked.delete(choice)) marked.add(choice)
    }

    return {
      view(canvas, rows) {
        const top = heading(title, canvas)
        const choices = matching().map((choice) =>
          multiple ? { ...choice, label: `[${marked.has(choice) ? "x" : " "}] ${choice.label}` } : choice
        )
        const hint = multiple
          ? "space marks · enter answers"
          : hasKeys
          ? ""
          : query === ""
          ? "type to narrow · esc goes back"
          : `narrowed to: ${oneLine(query)}`
        const bottom = hint ? [canvas.theme.dim(`  ${hint}`)] : []
        const room = rows - top.length - bottom.length
        let count = Math.min(MAX_LISTED, room)
        while (count > 1 && listLines(choices, selected, canvas, count).length > room) count--
        return { lines: [...top, ...listLines(choices, selected, canvas, count), ...bottom] }
      },
      declines: (input) => hasKeys && (input.type === "paste" || (input.type === "text" && !keyed(input.text))),
      handle(input) {
        const choices = matching()
        if (isCancel(input)) return answer(undefined)
        if (input.type === "text" && input.text === " " && multiple) return pick(choices[selected])
        if (input.type === "text" && hasKeys) return pick(keyed(input.text))
        if (input.type === "text" || (input.type === "paste" && !hasKeys)) [selected, query] = [0, query + input.text]
        if (input.type !== "key") return
        if (input.name === "backspace") [selected, query] = [0, query.slice(0, -1)]
        selected = step(selected, input.name, choices.length)
        if (input.name !== "enter") return
        const chosen = marked.size > 0
          ? all.filter((choice) => marked.has(choice))
          : choices.slice(selected, selected + 1)
        if (chosen.length > 0) answer(chosen.map(({ value }) => value))
      }
    }
  }

/** An editor behind a mark, as at the prompt. */
export const editorFrame = (
  editor: ReturnType<typeof makeEditor>,
  { columns, theme }: Canvas,
  maxRows: number,
  hint: string
): Frame => {
  const { cursor, lines } = editor.view({ columns: columns - 3, maxRows: Math.max(1, maxRows) }, theme)
  const rows = lines.length === 1 && lines[0] === "" ? [theme.dim(hint)] : lines
  return {
    lines: rows.map((line, index) => `${index === 0 ? theme.accent("›") : " "} ${line}`),
    cursor: { row: cursor.row, column: cursor.column + 2 }
  }
}

/** Puts frames one under another. */
export const stack = (...frames: ReadonlyArray<Frame | ReadonlyArray<string>>): Frame =>
  frames.reduce<Frame>((top, next) => {
    const { cursor, lines }: Frame = "lines" in next ? next : { lines: next }
    return {
      lines: [...top.lines, ...lines],
      cursor: cursor ? { ...cursor, row: cursor.row + top.lines.length } : top.cursor
    }
  }, { lines: [] })

export const askText = (title: string, { hint = "", mask = false } = {}): MakeDialog<string> => (answer) => {
  const editor = makeEditor({ mask })
  return {
    view: (canvas, rows) => stack(heading(title, canvas), editorFrame(editor, canvas, rows - 3, hint)),
    handle(input) {
      if (editor.handle(input)) return
      if (isCancel(input)) answer(undefined)
      else if (input.type === "key" && input.name === "enter") answer(editor.text().trim())
    }
  }
}
