/** Cuts a source file along its symbols. Every line that has a word in it lands in exactly one chunk. */
import type { GraphSymbol } from "@mortise/codegraph"
import { fingerprint, headBytes, Paths } from "@mortise/core"
import { indexTerms } from "@mortise/tools-memory"

export interface Chunk {
  readonly file: string
  /** Undefined for lines outside any symbol. A long symbol has several chunks. */
  readonly symbol: GraphSymbol | undefined
  readonly startLine: number
  readonly endLine: number
  /** What is embedded. It holds no line numbers, so code that only moves within its file keeps its vector. */
  readonly text: string
  readonly hash: string
  /** Search terms of its name and of its code, each between spaces. */
  readonly heading: string
  readonly body: string
}

/** About the 256 tokens that a small model reads. */
const MAX_LENGTH = 1000
const CONTAINERS = new Set(["class", "interface", "namespace", "module"])
const COMMENT_OR_ATTRIBUTE = /^\s*(\/\/|\/\*|\*|#(?!include|import)|@)/

export const chunkFile = (file: string, content: string, symbols: ReadonlyArray<GraphSymbol>): Array<Chunk> => {
  const lines = content.split(content.includes("\n") ? "\n" : "\r")
  const owners = ownersOf(lines, symbols)
  const parts = new Map<GraphSymbol | undefined, Array<{ startLine: number; endLine: number; code: string }>>()
  lines.forEach((written, index) => {
    if (!/[\p{L}\p{N}]/u.test(written)) return
    const code = headBytes(written.trim(), MAX_LENGTH)
    const own = parts.get(owners[index]) ?? []
    parts.set(owners[index], own)
    const last = own.at(-1)
    if (last && last.code.length + code.length < MAX_LENGTH) {
      last.code += `\n${code}`
      last.endLine = index + 1
    } else own.push({ startLine: index + 1, endLine: index + 1, code })
  })

  const stem = Paths.name(file).replace(/\.[^.]*$/, "")
  return [...parts].flatMap(([symbol, own]) => {
    const label = symbol ? headBytes(symbol.id.slice(file.length + 1).replace(/~\d+$/, ""), 200) : ""
    return own.map(({ code, ...range }) => {
      const text = `${spaced(label)} (${spaced(stem)})\n${code}`
      const terms = indexTerms({ id: "", scope: "project", title: label, category: "", content: `${file}\n${code}` })
      const [heading, body] = [` ${terms.heading.join(" ")} `, ` ${terms.body.join(" ")} `]
      return { file, symbol, ...range, text, hash: fingerprint(Buffer.from(text)).slice(0, 32), heading, body }
    })
  })
}

/** Each line's symbol, which also owns the comment above it. Fields stay with their type, and locals with their function. */
const ownersOf = (lines: ReadonlyArray<string>, symbols: ReadonlyArray<GraphSymbol>) => {
  const owners = Array.from<GraphSymbol | undefined>({ length: lines.length })
  for (const symbol of symbols.toSorted((a, b) => a.startLine - b.startLine || b.endLine - a.endLine)) {
    let first = symbol.startLine - 1
    const outer = owners[first]
    if (symbol.kind === "field" || (outer && !CONTAINERS.has(outer.kind) && outer.endLine >= symbol.endLine)) continue
    while (first > 0 && owners[first - 1] === outer && COMMENT_OR_ATTRIBUTE.test(lines[first - 1] ?? "")) first--
    owners.fill(symbol, first, symbol.endLine)
  }
  return owners
}

/** Models that were trained on prose know `parse header` better than `parseHeader`. */
const spaced = (name: string) =>
  name.replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|[._-]+/gu, " ").trim().toLowerCase()
