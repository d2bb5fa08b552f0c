/** What the page keeps in the browser, as JSON. */
import { useState } from "preact/hooks"

/** A browser may refuse storage. What is typed then lasts until the page is reloaded. */
const keptIn = (storage: () => Storage) => ({
  get(key: string): unknown {
    try {
      return JSON.parse(storage().getItem(`mortise.${key}`) ?? "")
    } catch {
      return undefined
    }
  },
  set(key: string, value: unknown): void {
    try {
      if (value === undefined) storage().removeItem(`mortise.${key}`)
      else storage().setItem(`mortise.${key}`, JSON.stringify(value))
    } catch {}
  },
  clear(): void {
    try {
      storage().clear()
    } catch {}
  }
})

/** It outlasts a reload, and belongs to this tab. */
export const kept = keptIn(() => sessionStorage)

/** All tabs share it, and it outlasts them. */
export const shared = keptIn(() => localStorage)

/** As `useState`, for a component whose `key` stays the same. */
export const useKept = <A>(key: string): readonly [A | undefined, (value: A | undefined) => void] => {
  const [value, setValue] = useState(() => kept.get(key) as A | undefined)
  const keep = (next: A | undefined) => {
    kept.set(key, next)
    setValue(next)
  }
  return [value, keep]
}
