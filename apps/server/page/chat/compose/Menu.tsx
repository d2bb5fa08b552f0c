/** A list to choose from, while the keyboard stays in the field that narrows it. */
import { useId, useLayoutEffect, useState } from "preact/hooks"
import { visible } from "../../text/visible.ts"

export interface Option {
  readonly label: string
  readonly detail?: string | undefined
}

/** The first option is the active one, until the user moves and again whenever `typed` changes. */
export const useMenu = <A extends Option>(options: ReadonlyArray<A>, typed: string) => {
  const id = useId()
  const [moved, setMoved] = useState({ typed, index: 0 })
  const index = moved.typed === typed ? Math.min(moved.index, options.length - 1) : 0
  const isOpen = options.length > 0
  return {
    id,
    options,
    active: options[index],
    /** For the field. */
    aria: {
      "aria-autocomplete": "list" as const,
      "aria-controls": isOpen ? id : undefined,
      "aria-activedescendant": isOpen ? `${id}-${index}` : undefined
    },
    /** Tells whether the key was an arrow that it has used. */
    move(event: KeyboardEvent): boolean {
      if (!isOpen || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return false
      event.preventDefault()
      const step = event.key === "ArrowDown" ? 1 : options.length - 1
      setMoved({ typed, index: (index + step) % options.length })
      return true
    }
  }
}

export const Menu = <A extends Option>({ label, menu: { active, id, options }, onPick }: {
  readonly label: string
  readonly menu: ReturnType<typeof useMenu<A>>
  readonly onPick: (option: A) => void
}) => {
  useLayoutEffect(() => {
    document.getElementById(id)?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" })
  }, [active?.label])
  return options.length === 0 ?
    null :
    (
      <ul
        class="offers"
        id={id}
        role="listbox"
        aria-label={label}
        tabIndex={0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, index) => (
          <li id={`${id}-${index}`} role="option" aria-selected={option === active} onClick={() => onPick(option)}>
            <span class="name">{visible(option.label)}</span>
            {option.detail && <span class="gist">{visible(option.detail)}</span>}
          </li>
        ))}
      </ul>
    )
}
