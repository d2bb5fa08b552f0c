import { render } from "preact"
import { dropRepeatedPresses } from "./actOnce.ts"
import { App } from "./App.tsx"
import { WithUser } from "./fleet/Account.tsx"
import { isFleet } from "./fleet/isFleet.ts"
import { shareToken } from "./shareToken.ts"
import { onAccess, takeTokenFromAddress } from "./token.ts"
import { TokenForm } from "./TokenForm.tsx"

takeTokenFromAddress()
// Pasting the printed address into an open tab changes only the fragment.
addEventListener("hashchange", takeTokenFromAddress)
dropRepeatedPresses()

void shareToken().then(() =>
  onAccess(({ token, wasRefused }) => {
    const app = isFleet
      ? (
        <WithUser key={token}>
          <App />
        </WithUser>
      )
      : <App key={token} />
    render(token === undefined ? <TokenForm wasRefused={wasRefused} /> : app, document.body)
  })
)
