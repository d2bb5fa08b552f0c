import { type Document, oneLine } from "./Document.ts"

export interface UserCommand {
  /** Without the slash. */
  readonly name: string
  readonly description: string
  readonly argumentHint?: string
  /** The prompt, for what was typed after the name. It is text only: nothing in it is run or fetched. */
  expand(args: string): string
}

/** `$10` and `$1.50` are prices. */
const PLACEHOLDER = /\$(?:ARGUMENTS\b|([1-9])(?![.,]?\d))/g
/** Quotes group words only where they enclose them, so an apostrophe is just a letter. */
const WORD = /"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g

export const toCommand = (
  { body, description, fields, header, name }: Document,
  warn: (problem: string) => void
): UserCommand | undefined => {
  if (body === "") {
    warn("is left out: it has no prompt below its front matter.")
    return undefined
  }
  // YAML would take the brackets of `[file]` for a list, and drop them.
  const written = /^argument[-_ ]?hint[ \t]*:[ \t]*([[{].*)/im.exec(header)?.[1]
  const argumentHint = oneLine(written ?? fields.get("argumenthint"))
  return { name, description, ...(argumentHint && { argumentHint }), expand: (args) => expand(body, args.trim()) }
}

const expand = (body: string, args: string) => {
  if (body.search(PLACEHOLDER) === -1) return args === "" ? body : `${body}\n\n${args}`
  const words = Array.from(args.matchAll(WORD), ([word, double, single]) => double ?? single ?? word)
  return body.replace(PLACEHOLDER, (_, digit?: string) => (digit ? words[Number(digit) - 1] ?? "" : args))
}
