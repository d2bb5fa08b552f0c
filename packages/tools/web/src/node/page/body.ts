/** What a body is, and its text. The labels that servers send are often missing or wrong. */
import { TextFormat } from "@mortise/core"
import { ResultType, Sniffer } from "encoding-sniffer/sniffer"

const BINARY = /^(image\/(?!svg)|audio\/|video\/(?!mp2t)|font\/|application\/(pdf|zip|gzip|wasm)$)/
/** The standard says 1024, but real pages declare later, and browsers follow them. */
const DECLARATION_BYTES = 16_384
/** Room for an XML declaration, in text whose `<meta>` tags are only quoted. */
const PROLOGUE_BYTES = 100

export interface Kind {
  readonly mediaType: string
  readonly form: "html" | "text" | "binary"
}

export const kindOfBody = (contentType: string | undefined, body: Buffer): Kind => {
  const declared = /^\s*([\w.+-]{1,40}\/[\w.+-]{1,100})/.exec(contentType ?? "")?.[1]?.toLowerCase()
  const start = body.toString("latin1", 0, 1024)
  if (start.startsWith("%PDF-")) return { mediaType: "application/pdf", form: "binary" }
  const isText = () => /utf-?16/i.test(contentType ?? "") || TextFormat.detect(body.subarray(0, 1024)) !== undefined
  if (BINARY.test(declared ?? "") || (start.includes("\0") && !isText())) {
    return { mediaType: declared ?? "application/octet-stream", form: "binary" }
  }
  const mediaType = declared ??
    (/^(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)\b/i.test(start) ? "text/html" : "text/plain")
  return { mediaType, form: mediaType === "text/html" || mediaType === "application/xhtml+xml" ? "html" : "text" }
}

/** In the encoding that it declares by the HTML standard's rules, and else as a file is read. */
export const decodeBody = (contentType: string | undefined, body: Buffer): string => {
  const sniffer = new Sniffer({
    maxBytes: kindOfBody(contentType, body).form === "html" ? DECLARATION_BYTES : PROLOGUE_BYTES,
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? "")?.[1] ?? ""
  })
  sniffer.write(body)
  // The standard maps a few retired labels to "replacement", which decodes nothing.
  const isDeclared = sniffer.resultType !== ResultType.DEFAULT && sniffer.encoding !== "replacement"
  return TextFormat.decode(body, isDeclared ? sniffer.encoding : undefined)?.text ?? ""
}
