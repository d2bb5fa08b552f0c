/**
 * Whether the server still answers. Once it has not, the token is sent again only after Mortise has answered a request
 * without it, since a tab that stays open may find another program on the port.
 */
import { Refusal } from "./refusals.ts"

/** A tab that has asked nothing for this long was asleep, and may have missed the server's end. */
const ASLEEP_MS = 30_000

let isLost = false
let askedMs = Date.now()
const listeners = new Set<() => void>()

/** Tells whenever the server answers again after a loss. Gives the function that ends that. */
export const onContact = (listener: () => void): () => void => {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export const loseContact = (): Refusal => {
  isLost = true
  return new Refusal("unreachable")
}

let isDatabaseDown = false

/** A fleet's server that has its database back counts as one that answers again. */
export const noteDatabase = (isDown: boolean): void => {
  const wasDown = isDatabaseDown
  isDatabaseDown = isDown
  if (wasDown && !isDown) { for (const listener of listeners) listener() }
}

export const isMortise = async (): Promise<boolean> => {
  try {
    const response = await fetch("project")
    const { error } = await response.json() as { readonly error?: unknown }
    return response.status === 401 && error === "unauthorized" && response.headers.get("www-authenticate") === "Bearer"
  } catch {
    return false
  }
}

/** To be awaited before the token is sent. */
export const needContact = async (): Promise<void> => {
  const isInDoubt = isLost || Date.now() - askedMs > ASLEEP_MS
  if (isInDoubt && !await isMortise()) throw loseContact()
  askedMs = Date.now()
  if (!isInDoubt || !isLost) return
  isLost = false
  for (const listener of listeners) listener()
}
