/** One URL as a model should read it. */
import { formatSize } from "@mortise/core"
import type { Page, Redirect } from "../../Web.ts"
import type { Dial } from "../network/dial.ts"
import { isRedirect, MAX_BODY_BYTES, send } from "../network/request.ts"
import { decodeBody, kindOfBody } from "./body.ts"
import { parseHtml } from "./parseHtml.ts"

const CUTS = {
  size: `Only the first ${formatSize(MAX_BODY_BYTES)} were read.`,
  time: "The rest did not arrive in time. Raise timeout_ms to wait longer.",
  broken: "The answer broke off, so its end is missing.",
  unwanted: undefined
}

export const getPage = async (
  dial: Dial,
  url: URL,
  timeoutMs: number,
  signal: AbortSignal
): Promise<Page | Redirect> => {
  const { body, cut, headers, status } = await send(dial, {
    url,
    leeway: "none",
    headers: { accept: "text/markdown, text/html;q=0.9, */*;q=0.8" },
    timeoutMs,
    signal,
    wants: (sent, start) => kindOfBody(sent["content-type"], start).form !== "binary"
  })
  // Node reads headers as Latin-1, and browsers this one as UTF-8.
  if (isRedirect(status, headers)) return { location: Buffer.from(headers.location ?? "", "latin1").toString() }

  const { form, mediaType } = kindOfBody(headers["content-type"], body)
  const page = (text: string, note?: string): Page => ({
    status,
    mediaType,
    text,
    notes: [cut && CUTS[cut], note].filter((it) => it !== undefined)
  })
  if (form === "binary") {
    const length = Number(headers["content-length"])
    const name = mediaType === "application/pdf" ? "A PDF" : "A binary file"
    return page(
      "",
      `${name}${length > 0 ? ` of ${formatSize(length)}` : ""}, not shown. To use it, download it with bash.`
    )
  }
  const text = decodeBody(headers["content-type"], body)
  if (text.trim() === "") return page("", "The body is empty.")
  if (form === "text") return page(text)

  const parsed = await parseHtml({ read: "article", html: text, url: url.href }, signal)
  if (!parsed) return page(withoutTags(text), "The page was too complex to convert, so this is its bare text.")
  if (parsed.refresh !== undefined && status === 200) return { location: parsed.refresh }
  return page(parsed.markdown, parsed.needsScripts ? "The page seems to need JavaScript. Try browser." : undefined)
}

/** In linear time, whatever the page. */
const withoutTags = (html: string) =>
  html.replace(/<(script|style)\b[^]*?(<\/\1>|$)|<!--[^]*?(-->|$)/gi, "").replace(/<[^<>]*>/g, " ")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " ")).trim()
