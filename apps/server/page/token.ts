/** The server's token. It is kept only as long as the tab: another program may have the same port tomorrow. */

const KEY = "mortise.token"

/** A browser may refuse storage. The page then works until it is reloaded. */
export const stored = {
  get(key: string): string | undefined {
    try {
      return sessionStorage.getItem(key) ?? undefined
    } catch {
      return undefined
    }
  },
  set(key: string, value: string | undefined): void {
    try {
      if (value) sessionStorage.setItem(key, value)
      else sessionStorage.removeItem(key)
    } catch {}
  }
}

interface Access {
  readonly token: string | undefined
  readonly wasRefused: boolean
  /** The token that was. */
  readonly refused?: string | undefined
}

let access: Access = { token: stored.get(KEY), wasRefused: false }
let listener: (access: Access) => void = () => {}

export const currentAccess = (): Access => access

export const onAccess = (listen: typeof listener): void => (listener = listen)(access)

/** `text` is a token, or the whole address that the server printed. */
export const offerToken = (text: string): void => {
  const written = /#token=(.*)/.exec(text)?.[1]
  const token = (written === undefined ? text : decode(written)).trim()
  // Anything else could not be sent in a header.
  change(/^[ -~]+$/.test(token) ? token : undefined)
}

/** An answer to an earlier token says nothing of the present one. */
export const refuseToken = (token: string | undefined): void => {
  if (token === access.token) change(undefined)
}

export const forgetToken = (): void => {
  stored.set(KEY, undefined)
  access = { token: undefined, wasRefused: false }
}

const change = (token: string | undefined) => {
  stored.set(KEY, token)
  listener(access = { token, wasRefused: token === undefined, refused: access.token ?? access.refused })
}

const decode = (text: string) => {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** Takes it out of the address bar, and so out of bookmarks and the back button. */
export const takeTokenFromAddress = (): void => {
  const { hash, pathname } = location
  if (!hash.startsWith("#token=")) return
  history.replaceState(null, "", pathname)
  offerToken(hash)
}
