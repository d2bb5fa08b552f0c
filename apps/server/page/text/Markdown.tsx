/** Markdown, from the lexer's tokens straight to elements. HTML in it stays text, and an image becomes a link. */
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked"
import { type ComponentChildren, h } from "preact"
import { memo } from "preact/compat"
import { CodeBlock } from "./Code.tsx"

/** The lexer is slow on some odd texts, so a longer one is shown as it is. */
const MAX_CHARS = 100_000

export const Markdown = memo(({ text }: { readonly text: string }) => (
  <div class="markdown">{lex(text)?.map((token) => <Block token={token} />) ?? <p class="verbatim">{text}</p>}</div>
))

const lex = (text: string) => {
  try {
    return text.length > MAX_CHARS ? undefined : withoutSkippedLevels(Lexer.lex(text, { gfm: true }))
  } catch {
    // Nesting without end overflows its stack.
    return undefined
  }
}

/** A model often begins with `##` or `###`, and a screen reader would look for the levels above. */
const withoutSkippedLevels = (tokens: ReadonlyArray<Token>) => {
  let above: Array<number> = []
  return tokens.map((token) => {
    if (token.type !== "heading") return token
    const { depth } = token as Tokens.Heading
    above = [...above.filter((each) => each < depth), depth]
    return { ...token, depth: above.length }
  })
}

/** While a reply streams, only its last block changes. A link's definition may come later, and change an earlier one. */
const Block = memo(
  ({ token }: { readonly token: Token }) => <>{element(token as MarkedToken, 0)}</>,
  (a, b) => a.token.raw === b.token.raw && (a.token.type === "code" || !a.token.raw.includes("]"))
)

const MAX_DEPTH = 40

const element = (token: MarkedToken, depth: number): ComponentChildren => {
  if (depth > MAX_DEPTH) return token.raw
  const all = (tokens: ReadonlyArray<Token>) => tokens.map((each) => element(each as MarkedToken, depth + 1))
  const cells = (tag: "th" | "td", row: ReadonlyArray<Tokens.TableCell>) => (
    <tr>{row.map(({ align, tokens }) => h(tag, { class: align ?? undefined }, all(tokens)))}</tr>
  )
  switch (token.type) {
    case "space":
    case "def":
      return null
    case "paragraph":
      return <p>{all(token.tokens)}</p>
    case "heading":
      return h(`h${Math.min(6, token.depth + 2)}`, null, all(token.tokens))
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, all(token.tokens))
    case "br":
    case "hr":
      return h(token.type, null)
    case "code":
      return <CodeBlock code={token.text} language={token.lang?.split(/\s/)[0] ?? ""} />
    case "codespan":
      return <code>{token.text}</code>
    case "list":
      return token.ordered ? <ol start={Number(token.start)}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>
    case "list_item":
      return <li class={token.task ? "task" : undefined}>{all(token.tokens)}</li>
    case "checkbox":
      return <input type="checkbox" checked={token.checked} disabled aria-label="Done" />
    case "table":
      return (
        <div class="table" tabIndex={0}>
          <table>
            <thead>{cells("th", token.header)}</thead>
            <tbody>{token.rows.map((row) => cells("td", row))}</tbody>
          </table>
        </div>
      )
    case "link":
      return link(token.href, all(token.tokens))
    case "image":
      return link(token.href, `Image: ${token.text || token.href}`)
    case "text":
      return token.tokens ? all(token.tokens) : decode(token.text)
    case "escape":
      return token.text
    case "html":
      return token.block ? <p class="verbatim">{token.raw.trimEnd()}</p> : token.raw
  }
}

const link = (href: string, content: ComponentChildren) =>
  /^(https?:\/\/|mailto:)/i.test(href)
    ? <a href={href} title={href} target="_blank" rel="noopener noreferrer">{content}</a>
    : <span title={href}>{content}</span>

/** The parser is given one character reference at a time, and so never a tag. */
const decode = (text: string) =>
  text.replace(
    /&#?\w{1,32};/g,
    (reference) => new DOMParser().parseFromString(`<body>${reference}`, "text/html").body.textContent
  )
