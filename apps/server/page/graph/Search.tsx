/** Finds a symbol as its name is typed: a combobox. */
import type { GraphSymbol } from "@mortise/codegraph"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { api } from "../api.ts"
import { count } from "../format.ts"
import { useLoad, useShortcut } from "../hooks.ts"
import { Icon, Spinner } from "../Icon.tsx"
import { FilePath, Problem } from "../parts.tsx"
import { go } from "../route.ts"
import { Kind, labelOf } from "./symbols.tsx"
import { Unindexed } from "./Unindexed.tsx"

const PAUSE_MS = 100

export const Search = () => {
  const field = useRef<HTMLInputElement>(null)
  const [text, setText] = useState("")
  const [isOpen, setOpen] = useState(false)
  const [active, setActive] = useState(0)
  /** Enter was pressed before the answer came. */
  const [isWanted, setWanted] = useState(false)
  const query = text.trim()
  const { error, isLoading, value } = useLoad(async (signal) => {
    if (query === "") return undefined
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))
    return { query, ...await api.search(query, signal) }
  }, [query])
  const items = value?.items ?? []
  const isListed = isOpen && query !== "" && (value !== undefined || error !== undefined)

  const open = (symbol: GraphSymbol | undefined) => {
    if (!symbol) return
    field.current?.blur()
    go({ view: "graph", symbol: symbol.id })
  }
  useShortcut("/", () => (field.current?.focus(), field.current?.select()))
  useLayoutEffect(() => {
    if (!isWanted || value?.query !== query) return
    setWanted(false)
    open(items[active])
  }, [isWanted, value])
  useLayoutEffect(() => {
    document.getElementById(`found-${active}`)?.scrollIntoView({ block: "nearest" })
  }, [active])

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (event.isComposing) return
    if (event.key === "Enter") setWanted(true)
    if (event.key === "Escape") setOpen(false)
    if (step === undefined || items.length === 0) return
    event.preventDefault()
    if (isOpen) setActive((active + step + items.length) % items.length)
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
        placeholder="Search symbols"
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
          <ul id="found" role="listbox" aria-label="Symbols">
            {items.map((symbol, index) => (
              <li id={`found-${index}`} role="option" aria-selected={index === active} onClick={() => open(symbol)}>
                <Kind kind={symbol.kind} />
                <span class="name">{labelOf(symbol)}</span>
                <FilePath path={symbol.file} />
              </li>
            ))}
          </ul>
          <Problem message={error} />
          {value?.total === 0 && <p class="hint" role="status">No symbol has a name like that.</p>}
          <Unindexed files={value?.unindexed ?? []} what="symbols" />
          {value && value.total > items.length && (
            <p class="hint">{count(value.total - items.length)} more. Type more of the name.</p>
          )}
        </div>
      )}
    </div>
  )
}
