/** The code graph: its modules, a question, or one symbol at a time. It asks no model. */
import { useMemo } from "preact/hooks"
import { IconButton } from "../Icon.tsx"
import type { Route } from "../route.ts"
import { Answer } from "./Answer.tsx"
import { Focus } from "./Focus.tsx"
import { Overview } from "./Overview.tsx"
import { Renamed } from "./Renamed.tsx"
import { Search } from "./Search.tsx"
import { currentVisit, Place } from "./visit.ts"

export const Explorer = ({ route }: { readonly route: Route }) => {
  const place = useMemo(() => ({ route, visit: currentVisit() }), [route])
  return (
    <main class="explorer">
      <header class="bar">
        <IconButton icon="back" label="Back" onClick={() => history.back()} />
        <IconButton icon="forward" label="Forward" onClick={() => history.forward()} />
        <Search hide={route.hide} />
      </header>
      {route.renamed !== undefined && <Renamed key={route.renamed} session={route.renamed} route={route} />}
      <Place.Provider value={place}>
        <Screen route={route} />
      </Place.Provider>
    </main>
  )
}

const Screen = ({ route: { ask, symbol } }: { readonly route: Route }) => {
  if (symbol !== undefined) return <Focus reference={symbol} />
  return ask?.trim() ? <Answer question={ask} /> : <Overview />
}
