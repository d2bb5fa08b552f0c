import { useState } from "preact/hooks"
import { isFleet } from "./fleet/isFleet.ts"
import { focus, Problem } from "./parts.tsx"
import { offerToken } from "./token.ts"

const REFUSED = `That token was refused. ${
  isFleet ? "It may have expired, or been revoked." : "The server may have made a new one."
}`

export const TokenForm = ({ wasRefused }: { readonly wasRefused: boolean }) => {
  const [text, setText] = useState("")
  return (
    <main class="gate">
      <form
        onSubmit={(event) => {
          event.preventDefault()
          offerToken(text)
        }}
      >
        <img src="icon.svg" alt="" width={40} height={40} />
        <h1>{isFleet ? "Sign in to Mortise" : "Connect to Mortise"}</h1>
        {isFleet ? <p class="muted">Paste the token that an admin of this fleet gave you.</p> : (
          <p class="muted">
            Paste the address that <code>mortise serve</code> printed, or the value of{" "}
            <code>MORTISE_SERVER_TOKEN</code>.
          </p>
        )}
        <label for="token">Token</label>
        <input
          id="token"
          ref={focus}
          type="password"
          autocomplete="off"
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Problem message={wasRefused ? REFUSED : undefined} />
        <button type="submit" class="primary">{isFleet ? "Sign in" : "Connect"}</button>
      </form>
    </main>
  )
}
