/** What `/recover` offers: each undo in the project whose files can be brought back. */
import { api } from "../../api.ts"
import { ago, count } from "../../format.ts"
import { useLoad } from "../../hooks.ts"
import { IconButton } from "../../Icon.tsx"
import { focus, Problem, Waiting } from "../../parts.tsx"
import { visible } from "../../text/visible.ts"

export const Recoverable = ({ isAtWork, onChoose, onClose }: {
  readonly isAtWork: boolean
  readonly onChoose: (id: string) => void
  readonly onClose: () => void
}) => {
  const { error, value } = useLoad(api.recoverable, [isAtWork])
  return (
    <section
      class="help recoverable"
      ref={focus}
      tabIndex={-1}
      aria-label="What can be brought back"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <header>
        <h2>Bring back what was there before</h2>
        <IconButton icon="close" label="Close the list" onClick={onClose} />
      </header>
      {!value && error === undefined && <Waiting>Reading what was kept</Waiting>}
      <Problem message={error} />
      {value && (
        <div class="rows">
          {value.total === 0 && <p class="hint" role="status">No undo has replaced anything here.</p>}
          {value.total > 0 && isAtWork && <p class="hint">This has to wait until the session's work has ended.</p>}
          <ul>
            {value.items.map(({ id, keptAt, summary }) => (
              <li key={id}>
                <span id={`kept-${id}`}>
                  {visible(summary)} <small class="muted">{ago(Date.parse(keptAt))}</small>
                </span>
                <button type="button" aria-describedby={`kept-${id}`} disabled={isAtWork} onClick={() => onChoose(id)}>
                  Bring back
                </button>
              </li>
            ))}
          </ul>
          {value.total > value.items.length && (
            <p class="hint">{count(value.total - value.items.length)} older ones are not listed.</p>
          )}
        </div>
      )}
    </section>
  )
}
