/** The web page's files. They hold no data, so they need no token. */
import { Effect } from "effect"
import * as Response from "effect/http/HttpServerResponse"
import * as Fs from "node:fs/promises"

const TYPES: Readonly<Record<string, string>> = {
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  css: "text/css; charset=utf-8",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8"
}

/** Frames are for the preview of what the agent serves, and `data:` for images in tool results. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src 'self' data:",
  "frame-src http: https:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'"
].join("; ")

/** The page has to know before anyone has signed in. */
const markAsFleet = (html: Buffer) => Buffer.from(html.toString().replace("<html", "<html data-fleet"))

/** The folder is flat, so a path with anything but a plain name in it is no file of the page's. */
export const pageFile = (
  folder: URL,
  path: string,
  isFleet = false
): Effect.Effect<Response.HttpServerResponse | undefined> => {
  const [, name, extension = ""] = /^\/(\w[\w.-]*\.(\w+))$/.exec(path === "/" ? "/index.html" : path) ?? []
  if (name === undefined || !Object.hasOwn(TYPES, extension)) return Effect.undefined
  return Effect.promise(() =>
    Fs.readFile(new URL(name, folder)).then(
      (bytes) =>
        Response.uint8Array(isFleet && extension === "html" ? markAsFleet(bytes) : bytes, {
          contentType: TYPES[extension]
        }),
      () => undefined
    )
  )
}
