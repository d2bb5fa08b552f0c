/** What is half typed, as JSON that outlasts a reload. It belongs to this tab. */
import { useState } from "preact/hooks"

/** A browser may refuse storage. What is typed then lasts until the page is reloaded. */
export const kept = {
  get(key: string): unknown {
    try {
      return JSON.parse(sessionStorage.getItem(`mortise.${key}`) ?? "")
    } catch {
      return undefined
    }
  },
  set(key: string, value: unknown): void {
    try {
      if (value === undefined) sessionStorage.removeItem(`mortise.${key}`)
      else sessionStorage.setItem(`mortise.${key}`, JSON.stringify(value))
    } catch {}
  },
  clear(): void {
    try {
      sessionStorage.clear()
    } catch {}
  }
}

/** As `useState`, for a component whose `key` stays the same. */
export const useKept = <A>(key: string): readonly [A | undefined, (value: A | undefined) => void] => {
  const [value, setValue] = useState(() => kept.get(key) as A | undefined)
  const keep = (next: A | undefined) => {
    kept.set(key, next)
    setValue(next)
  }
  return [value, keep]
}
