/** The lists that the Explorer's screens share. Each is one stop for Tab, and says what it leaves out. */
import type { GraphSymbol } from "@mortise/codegraph"
import type { ComponentChildren } from "preact"
import { useContext } from "preact/hooks"
import { count, groupBy } from "../format.ts"
import { Icon } from "../Icon.tsx"
import { visible } from "../text/visible.ts"
import { type Piece, tellApart } from "./paths.ts"
import { useRoving } from "./roving.ts"
import type { Site } from "./sites.ts"
import { Kind, labelOf, linkTo } from "./symbols.tsx"
import { Place, useRestored } from "./visit.ts"

const PAGE = 200

const breakable = (path: string) =>
  visible(path).split(/(?<=\/)/).map((name) => (
    <>
      {name}
      <wbr />
    </>
  ))

/** It wraps rather than be cut. On a narrow screen, the shared pieces give way. */
export const WholePath = ({ pieces = [] }: { readonly pieces: ReadonlyArray<Piece> | undefined }) => (
  <span class="whole-path">
    {pieces.map(({ isShared, text }) =>
      isShared
        ? (
          <span class="shared">
            <span>{breakable(text)}</span>
          </span>
        )
        : breakable(text)
    )}
  </span>
)

/** The first of a list, and a button for more. */
export const useSome = <A,>(name: string, all: ReadonlyArray<A>, atFirst = PAGE) => {
  const [shown, setShown] = useRestored(`shown of ${name}`, atFirst)
  const left = all.length - shown
  const more = left > 0 && (
    <button type="button" class="quiet show-more" onClick={() => setShown(shown + PAGE)}>
      Show {left > PAGE && `${PAGE} of `}
      {count(left)} more
    </button>
  )
  return { some: all.slice(0, shown), more }
}

/** A fold that is found as it was left. */
export const Section = ({ children, isOpen: atFirst = true, name, summary }: {
  readonly name: string
  readonly summary: ComponentChildren
  readonly isOpen?: boolean
  readonly children: ComponentChildren
}) => {
  const [isOpen, setOpen] = useRestored(`open ${name}`, atFirst)
  const toggle = (event: Event) => {
    event.preventDefault()
    setOpen(!isOpen)
  }
  return (
    <details class="fold line section" open={isOpen}>
      <summary onClick={toggle}>
        <span>{summary}</span>
        <Icon name="forward" />
      </summary>
      {isOpen && children}
    </details>
  )
}

export const SymbolList = <A extends { readonly symbol: GraphSymbol }>({ items, name, remark }: {
  readonly name: string
  readonly items: ReadonlyArray<A>
  readonly remark?: (item: A) => ComponentChildren
}) => {
  const { route } = useContext(Place)
  const { more, some } = useSome(name, items)
  const paths = tellApart(items.map(({ symbol }) => symbol.file))
  return (
    <>
      <ul class="symbols" ref={useRoving(name)}>
        {some.map((item) => (
          <li key={item.symbol.id}>
            <a href={linkTo(item.symbol, route)}>
              <SymbolName symbol={item.symbol} pieces={paths.get(item.symbol.file)} />
              {remark && <span class="remark">{remark(item)}</span>}
            </a>
          </li>
        ))}
      </ul>
      {more}
    </>
  )
}

export const SymbolName = (
  { pieces, symbol }: { readonly symbol: GraphSymbol; readonly pieces: ReadonlyArray<Piece> | undefined }
) => (
  <>
    <Kind kind={symbol.kind} />
    <span class="named">
      <span class="name">{labelOf(symbol)}{/~\d/.test(symbol.id) && <small> line {symbol.line}</small>}</span>{" "}
      <WholePath pieces={pieces} />
    </span>
  </>
)

/** Lines of code under their files. One with no code is no link. */
export const SiteList = <A extends Site>({ current, hrefOf, items, name, remark }: {
  readonly name: string
  readonly items: ReadonlyArray<A>
  readonly hrefOf: (item: A) => string
  readonly current?: Omit<Site, "code"> | undefined
  readonly remark?: (item: A) => ComponentChildren
}) => {
  const { more, some } = useSome(name, items)
  const paths = tellApart(items.map(({ file }) => file))
  const row = (item: A, index: number, inFile: ReadonlyArray<A>) => {
    const twin = inFile.slice(0, index).filter(({ code }) => code === item.code).length
    const content = (
      <>
        <span class="number">{item.line || ""}</span>
        <code>{visible(item.code)}</code>
        {remark?.(item)}
      </>
    )
    const isCurrent = current?.file === item.file && current.line === item.line
    return (
      <li key={`${twin} ${item.code}`}>
        {item.code === ""
          ? <div>{content}</div>
          : <a href={hrefOf(item)} aria-current={isCurrent || undefined}>{content}</a>}
      </li>
    )
  }
  return (
    <>
      <div class="sites" ref={useRoving(name)}>
        {Array.from(groupBy(some, ({ file }) => file), ([file, here]) => (
          <div key={file}>
            <WholePath pieces={paths.get(file)} />
            <ul>{here.map(row)}</ul>
          </div>
        ))}
      </div>
      {more}
    </>
  )
}
