import { useState } from "preact/hooks"
import { go } from "../route.ts"

/** The question goes into the address, and browsers bound that. */
const MAX_LENGTH = 20_000
const MAX_ROWS = 8

/** It takes several lines, for a pasted report or stack trace. */
export const QuestionBox = ({ asked = "" }: { readonly asked?: string }) => {
  const [text, setText] = useState(asked)
  const ask = (event: Event) => {
    event.preventDefault()
    if (text.trim() !== "") go({ view: "graph", ask: text.trim() })
  }
  return (
    <form class="question-box" onSubmit={ask}>
      <textarea
        aria-label="Ask about the code"
        placeholder="Ask how something works, or paste an error"
        rows={Math.min(MAX_ROWS, text.split("\n").length)}
        maxLength={MAX_LENGTH}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && ask(event)}
      />
      <button type="submit">Ask</button>
    </form>
  )
}
