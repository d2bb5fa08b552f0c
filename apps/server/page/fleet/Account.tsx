/** Who has signed in, and the way out. */
import type { ComponentChildren } from "preact"
import { useContext, useMemo } from "preact/hooks"
import { usePolled } from "../hooks.ts"
import { IconButton } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import { signOut } from "../shareToken.ts"
import { SignedIn } from "./me.ts"
import { teamApi } from "./teamApi.ts"

const POLL_MS = 2000

/** What the page offers depends on the role, so nothing is drawn until that is known. */
export const WithUser = ({ children }: { readonly children: ComponentChildren }) => {
  const { error, refresh, value: me } = usePolled(teamApi.me, [], POLL_MS)
  const signedIn = useMemo(() => me && { me, refresh }, [JSON.stringify(me)])
  if (signedIn) return <SignedIn.Provider value={signedIn}>{children}</SignedIn.Provider>
  return <main class="gate">{error ? <Problem message={error} /> : <Waiting>Signing in</Waiting>}</main>
}

export const Account = () => {
  const me = useContext(SignedIn)?.me
  if (!me) return null
  const until = new Date(me.expiresAt).toLocaleDateString("en", { dateStyle: "medium" })
  return (
    <>
      <span class="who" title={`Your token is good until ${until}`}>
        <span class="spoken">Signed in as</span>
        <span class="gist">{me.name}</span>
        <span class="tag">{me.role}</span>
      </span>
      <IconButton icon="leave" label="Sign out" onClick={signOut} />
    </>
  )
}
