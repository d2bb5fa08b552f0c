/**
 * Splits a response into frames: server-sent events, as real servers send them.
 * A parser true to the standard would drop what matters here: a bare `error:` line, a last event with no blank line
 * after it, and the plain JSON body of a server that ignored `stream: true`.
 */

export interface Frame {
  /** "body" is all the text that was not an event. It comes last. */
  readonly type: "data" | "error" | "body"
  readonly text: string
}

/** Returns a function to call with each piece of text, and then once with none. */
export const makeFramer = (): (text?: string) => Array<Frame> => {
  let open = ""
  let afterCr = false
  let isError = false
  let data: Array<string> = []
  const body: Array<string> = []

  return (text) => {
    const frames: Array<Frame> = []
    const dispatch = () => {
      if (data.length > 0) frames.push({ type: isError ? "error" : "data", text: data.join("\n") })
      data = []
      isError = false
    }

    // A CRLF may be cut in two, and the end of the stream closes the last event.
    const fresh = afterCr ? text?.replace(/^\n/, "") : text
    const lines = (fresh ?? "\n\n").split(/\r\n|\r|\n/)
    if (text) afterCr = text.endsWith("\r")
    lines[0] = open + (lines[0] ?? "")
    open = lines.pop() ?? ""
    for (const line of lines) {
      if (line === "") dispatch()
      else if (line.startsWith("data:")) {
        const value = line.slice(5).trim()
        // Some servers leave out the blank line between events.
        if (data.length === 1 && /^(\{"|\[DONE)/.test(value) && data[0]?.endsWith("}")) dispatch()
        if (value !== "") data.push(value)
      } else if (line.startsWith("event:")) isError = line.slice(6).trim() === "error"
      else if (line.startsWith("error:")) frames.push({ type: "error", text: line.slice(6).trim() })
      else if (!/^(id|retry)?:/.test(line)) body.push(line)
    }
    if (text === undefined && body.length > 0) frames.push({ type: "body", text: body.join("\n") })
    return frames
  }
}
