/** Finds a symbol as its name, its id or its place is typed: a combobox. */
import type { GraphSymbol } from "@mortise/codegraph"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { api } from "../api.ts"
import { useFromFiles } from "../files.ts"
import { count } from "../format.ts"
import { useShortcut } from "../hooks.ts"
import { Icon, Spinner } from "../Icon.tsx"
import { Problem } from "../parts.tsx"
import { go, hrefOf } from "../route.ts"
import { SymbolName } from "./lists.tsx"
import { tellApart } from "./paths.ts"
import { Unindexed } from "./Unindexed.tsx"

const PAUSE_MS = 100

export const Search = ({ hide }: { readonly hide: string | undefined }) => {
  const field = useRef<HTMLInputElement>(null)
  const [text, setText] = useState("")
  const [isOpen, setOpen] = useState(false)
  const [active, setActive] = useState(0)
  /** Enter was pressed before the answer came. */
  const [isWanted, setWanted] = useState(false)
  const query = text.trim()
  const { error, isLoading, value: found } = useFromFiles(async (signal) => {
    if (query === "" || !isOpen) return undefined
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))
    return api.search(query, signal)
  }, [query, isOpen])
  const value = error === undefined ? found : undefined
  const items = value?.items ?? []
  const paths = tellApart(items.map(({ file }) => file))
  const isListed = isOpen && query !== "" && (value !== undefined || error !== undefined)

  const open = (symbol: GraphSymbol | undefined) => {
    if (!symbol) return
    field.current?.blur()
    go({ view: "graph", symbol: symbol.id, hide, tab: symbol.kind === "module" ? "symbols" : undefined })
  }
  useShortcut("/", () => (field.current?.focus(), field.current?.select()))
  useLayoutEffect(() => {
    if (!isWanted || isLoading) return
    setWanted(false)
    open(items[active])
  }, [isWanted, isLoading])
  useLayoutEffect(() => {
    document.getElementById(`found-${active}`)?.scrollIntoView({ block: "nearest" })
  }, [active])

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (event.isComposing) return
    if (event.key === "Enter") {
      setWanted(true)
      setOpen(true)
    }
    if (event.key === "Escape") setOpen(false)
    if (step === undefined) return
    event.preventDefault()
    if (isOpen && items.length > 0) setActive((active + step + items.length) % items.length)
    setOpen(true)
  }

  return (
    <div class="search" role="search">
      {isLoading && query !== "" ? <Spinner /> : <Icon name="search" />}
      <input
        ref={field}
        role="combobox"
        aria-label="Search symbols"
        aria-controls="found"
        aria-autocomplete="list"
        aria-expanded={isListed}
        aria-activedescendant={isListed && items.length > 0 ? `found-${active}` : undefined}
        placeholder="Search symbols and files"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={(event) => (setText(event.currentTarget.value), setActive(0), setOpen(true), setWanted(false))}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden="true">/</kbd>
      {isListed && (
        <div class="found" onMouseDown={(event) => event.preventDefault()}>
          <ul id="found" role="listbox" aria-label="Symbols" hidden={items.length === 0}>
            {items.map((symbol, index) => (
              <li id={`found-${index}`} role="option" aria-selected={index === active} onClick={() => open(symbol)}>
                <SymbolName symbol={symbol} pieces={paths.get(symbol.file)} />
              </li>
            ))}
          </ul>
          <Problem message={error} />
          {value?.total === 0 && (
            <p class="hint" role="status">
              No symbol has a name like that.{" "}
              <a href={hrefOf({ view: "graph", ask: query })} onClick={() => field.current?.blur()}>
                Ask it as a question
              </a>
            </p>
          )}
          <Unindexed files={value?.unindexed ?? []} what="symbols" />
          {value && value.total > items.length && (
            <p class="hint">{count(value.total - items.length)} more. Type more of the name.</p>
          )}
        </div>
      )}
    </div>
  )
}
