/** Says that a rename has been made, and takes it back. It is a turn of a session, which can also be undone there. */
import { api } from "../api.ts"
import { useIsViewer } from "../fleet/me.ts"
import { useAction } from "../hooks.ts"
import { Icon, IconButton } from "../Icon.tsx"
import { Problem } from "../parts.tsx"
import { hrefOf, replace, type Route } from "../route.ts"
import { fileOfId } from "./sites.ts"
import { labelOf } from "./symbols.tsx"

const NOT_SIMPLE =
  "Nothing was undone, since more has been changed after the rename. Open its session to choose what goes."

export const Renamed = ({ route, session }: { readonly route: Route; readonly session: string }) => {
  const { hide, symbol = "", turn = 0, was = "" } = route
  const { isBusy, once, problem } = useAction()
  const isViewer = useIsViewer()
  const nameOf = (id: string) => labelOf({ id, file: fileOfId(id) })
  const undo = async () => {
    const { conflicts, prompts } = await api.undo(session, { to: turn, dryRun: true })
    if (conflicts.length > 0 || prompts.length > 1) throw new Error(NOT_SIMPLE)
    const address = location.hash
    await api.undo(session, { to: turn })
    if (location.hash === address) replace({ view: "graph", symbol: was, hide })
  }
  return (
    <div class="notice">
      <div class="renamed">
        <Icon name="check" />
        <p role="status">
          Renamed <code>{nameOf(was)}</code> to <code>{nameOf(symbol)}</code>.
        </p>
        {!isViewer && <button type="button" disabled={isBusy} onClick={() => void once(undo)}>Undo</button>}
        <a class="button quiet" href={hrefOf({ view: "chat", session })}>Open its session</a>
        <IconButton
          icon="close"
          label="Dismiss"
          onClick={() => replace({ ...route, renamed: undefined, turn: undefined, was: undefined })}
        />
      </div>
      <Problem {...problem} />
    </div>
  )
}
