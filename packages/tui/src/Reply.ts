/** The model's reply as it streams: its text as Markdown, and its reasoning as one line that unfolds. */
import type { MessageItem } from "@mortise/core/display"
import { elapsed } from "./Calls.ts"
import type { Output } from "./Output.ts"
import type { Highlighter } from "./render/highlight.ts"
import { makeMarkdownStream } from "./render/markdown.ts"
import type { Canvas } from "./render/theme.ts"

export const makeReply = (output: Output, highlighter: () => Highlighter | undefined) => {
  let markdown: ReturnType<typeof makeMarkdownStream> | undefined
  let thought: { text: string; readonly startedMs: number } | undefined

  const endThought = () => {
    if (!thought) return
    const took = Date.now() - thought.startedMs >= 100 ? ` for ${elapsed(thought.startedMs)}` : ""
    output.block([output.canvas().theme.dim(`▸ Thought${took} (ctrl+o)`)])
    output.foldText(thought.text)
    thought = undefined
  }

  return {
    add(item: MessageItem, delta: string) {
      if (item.type === "reasoning") {
        thought ??= { text: "", startedMs: Date.now() }
        thought.text = item.text
        return
      }
      if (!markdown && delta.trim() === "") return
      endThought()
      if (!markdown) {
        output.block([])
        markdown = makeMarkdownStream(highlighter())
      }
      output.print(markdown.push(delta, prose(output.canvas())))
    },

    end() {
      endThought()
      if (markdown) output.print(markdown.end(prose(output.canvas())))
      markdown = undefined
    },

    isThinking: () => thought !== undefined,

    /** The lines that may still change. */
    live: (canvas: Canvas): ReadonlyArray<string> => markdown?.pending(prose(canvas)) ?? []
  }
}

/** The live region leaves the last column free, and a line must not change when it leaves that region. */
const prose = (canvas: Canvas): Canvas => ({ ...canvas, columns: canvas.columns - 1 })
