/** Splits code into kinds of token, a line at a time. Colours are the palette's business. */
import type { HighlightResult, HLJSApi, Mode } from "highlight.js"
import type { Syntax } from "./palette.ts"

export interface Span {
  readonly text: string
  readonly syntax?: Syntax | undefined
}

/** A place in a piece of code. It never changes, so an unfinished line can be tried again and again. */
export type Lexer = (line: string) => { readonly spans: ReadonlyArray<Span>; readonly next: Lexer }

export interface Highlighter {
  /** `name` is a fence's language or a file's path. An unknown one gives plain text. */
  readonly lexer: (name: string) => Lexer
}

export const plainLexer: Lexer = (text) => ({ spans: [{ text }], next: plainLexer })

export const loadHighlighter = async (): Promise<Highlighter> => {
  const { hljs } = await import("./languages.ts")
  return {
    lexer: (name) => {
      const parts = name.toLowerCase().replace(/^.*[/\\]/s, "").split(".")
      const language = [...parts.slice(-1), ...NAMED_BY_STEM.filter((stem) => stem === parts[0])]
        .map((part) => ALIASES.get(part) ?? part)
        .find((part) => hljs.getLanguage(part))
      return language === undefined ? plainLexer : lexerAt(hljs, language, [])
    }
  }
}

/** Some grammars take quadratic time or worse, so longer text stays plain. */
const MAX_LINE_CHARS = 400
const MAX_OPENER_CHARS = 600

const NAMED_BY_STEM = ["dockerfile", "makefile"]

const invert = <K extends string>(groups: Record<K, string>) =>
  new Map(
    Object.entries<string>(groups).flatMap(([key, names]) => names.split(" ").map((name) => [name, key as K] as const))
  )

const ALIASES = invert({
  bash: "shell bashrc zshrc profile env ksh fish",
  cpp: "cu ino hpp",
  dockerfile: "containerfile",
  ini: "cfg conf properties editorconfig gitconfig npmrc",
  json: "jsonl ndjson ipynb webmanifest",
  markdown: "mdx",
  python: "pyi pyw python3 bzl",
  ruby: "gemfile rakefile rake",
  xml: "htm vue svelte astro csproj"
})

const SYNTAX = invert<Syntax | "plain">({
  keyword: "keyword doctag template-tag",
  string: "string regexp code link char",
  comment: "comment quote",
  constant: "number literal attr attribute symbol meta variable template-variable selector-attr selector-pseudo",
  name: "title section selector-class selector-id",
  type: "type built_in bullet",
  tag: "name selector-tag addition",
  removed: "deletion",
  plain: "subst"
})

/** A line that left something open, such as a comment, and a name for the grammar's state after it. */
interface Opener {
  readonly line: string
  readonly state: string
}

/** highlight.js cannot resume, so each line is read after the few that led to the present state. */
const lexerAt = (hljs: HLJSApi, language: string, openers: ReadonlyArray<Opener>): Lexer => {
  const before = openers.map(({ line }) => `${line}\n`).join("")
  const lexer: Lexer = (line) => {
    if (line.length > MAX_LINE_CHARS) return { spans: [{ text: line }], next: lexer }
    // The grammar finds JSX only when it sees the closing tag too, which is often on a later line.
    if (/^[jt]sx$/.test(language) && openers.length === 0 && /^\s*<\/?[a-z>]/i.test(line)) {
      return { spans: lexerAt(hljs, "xml", [])(line).spans, next: lexer }
    }
    const result = hljs.highlight(`${before}${line}\n`, { language, ignoreIllegals: true })
    const { scopes, spans } = readHtml(result.value, before.length, before.length + line.length)
    const modes = openModes(result)
    const state = `${modes.length} ${scopes}`
    const known = openers.findIndex((opener) => opener.state === state)
    // A stray quote must not colour the rest of the file.
    const isClosed = state === "0 " || modes[0]?.illegalRe?.test("\n") || result.errorRaised
    const kept = isClosed ? [] : known >= 0 ? openers.slice(0, known + 1) : [...openers, { line, state }]
    const isTooDeep = kept.length > openers.length && before.length + line.length > MAX_OPENER_CHARS
    return {
      // What is shown must be the code itself, whatever a grammar does.
      spans: spans.map(({ text }) => text).join("") === line ? spans : [{ text: line }],
      next: kept.length === openers.length || isTooDeep ? lexer : lexerAt(hljs, language, kept)
    }
  }
  return lexer
}

type OpenMode = Mode & { readonly illegalRe?: RegExp }

/** Innermost first. */
const openModes = ({ _top }: HighlightResult) => {
  const modes: Array<OpenMode> = []
  for (let mode = _top as OpenMode | undefined; mode?.parent; mode = mode.parent) modes.push(mode)
  return modes
}

const UNESCAPED: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" }

/** The spans between two offsets of the code, and the scopes that are open at the second. */
const readHtml = (html: string, from: number, to: number) => {
  const spans: Array<Span> = []
  const open: Array<string> = []
  let offset = 0
  for (const [piece, scope] of html.matchAll(/<span class="(?:hljs-)?([^"]*)">|<\/span>|[^<]+/g)) {
    if (scope !== undefined) open.push(scope === "variable language_" ? "keyword" : scope.replace(/ .*/, ""))
    else if (piece === "</span>") open.pop()
    else {
      const whole = piece.replace(/&[^;]+;/g, (entity) => UNESCAPED[entity] ?? entity)
      const text = whole.slice(Math.max(0, from - offset), to - offset)
      const syntax = SYNTAX.get(open.findLast((name) => SYNTAX.has(name)) ?? "")
      if (text !== "") spans.push({ text, syntax: syntax === "plain" ? undefined : syntax })
      if ((offset += whole.length) > to) break
    }
  }
  return { spans, scopes: open.join(" ") }
}
