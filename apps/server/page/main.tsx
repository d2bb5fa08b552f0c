import { render } from "preact"
import { dropRepeatedPresses } from "./actOnce.ts"
import { App } from "./App.tsx"
import { shareToken } from "./shareToken.ts"
import { onAccess, takeTokenFromAddress } from "./token.ts"
import { TokenForm } from "./TokenForm.tsx"

takeTokenFromAddress()
// Pasting the printed address into an open tab changes only the fragment.
addEventListener("hashchange", takeTokenFromAddress)
dropRepeatedPresses()

void shareToken().then(() =>
  onAccess(({ token, wasRefused }) =>
    render(token === undefined ? <TokenForm wasRefused={wasRefused} /> : <App key={token} />, document.body)
  )
)
