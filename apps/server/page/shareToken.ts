/**
 * A new tab gets the token from one that is open. Nothing that outlasts the tabs holds it, so a program that has the
 * port later finds nothing.
 */
import { kept, shared } from "./chat/kept.ts"
import { isMortise } from "./contact.ts"
import { currentAccess, forgetToken, offerToken } from "./token.ts"

/** How long the form waits, so that it does not flash by. An answer that comes later still counts. */
const PATIENCE_MS = 700

/** A message is null to ask for the token, false to give it up, or the token. */
const channel = new BroadcastChannel("mortise.token")

/** What was half typed goes too, since somebody else may sign in next. */
const leave = () => {
  forgetToken()
  kept.clear()
  shared.clear()
  location.replace(location.pathname)
}

/** In every tab, or another would hand the token back. */
export const signOut = (): void => {
  channel.postMessage(false)
  leave()
}

/** Resolves once the tab has the token, or is not likely to get it. */
export const shareToken = (): Promise<void> =>
  new Promise((resolve) => {
    const isWanted = () => currentAccess().token === undefined && !currentAccess().wasRefused
    const ask = () => isWanted() && channel.postMessage(null)
    const answer = async () => {
      // Another program's page may be asking.
      if (currentAccess().token !== undefined && await isMortise()) channel.postMessage(currentAccess().token)
    }

    channel.addEventListener("message", ({ data }: MessageEvent<unknown>) => {
      if (data === false) return leave()
      if (data === null) return void answer()
      if (typeof data !== "string" || currentAccess().token !== undefined || data === currentAccess().refused) return
      offerToken(data)
      resolve()
    })
    // A phone may have frozen the other tabs until the user has been back to them.
    document.addEventListener("visibilitychange", ask)
    ask()
    if (isWanted()) setTimeout(resolve, PATIENCE_MS)
    else resolve()
  })
