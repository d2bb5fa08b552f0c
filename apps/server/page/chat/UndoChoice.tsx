/** What an undo would do, shown first where some of it may be the user's own work, or cannot simply be taken back. */
import { useState } from "preact/hooks"
import type { Rewound, UndoRequest } from "../api.ts"
import { FilePath, focus } from "../parts.tsx"
import { visible } from "../text/visible.ts"

const PAGE = 200

interface Row {
  readonly path: string
  readonly what: string
}

const rowsOf = ({ git = [], merged, removed = [], restored }: Rewound): Array<Row> => [
  ...[...new Set(git.map(({ path }) => path))].map((path) => ({
    path,
    what: git.filter((each) => each.path === path).map(({ change }) => change).join("; ")
  })),
  ...restored.map((path) => ({ path, what: "Restore" })),
  ...removed.map((path) => ({ path, what: "Remove" })),
  ...merged.map((path) => ({ path, what: "Merge with your later edit" }))
]

export const UndoChoice = ({ onCancel, onUndo, planned }: {
  readonly planned: Rewound
  readonly onUndo: (request: UndoRequest) => void
  readonly onCancel: () => void
}) => {
  const [keep, setKeep] = useState<ReadonlyArray<string>>([])
  const [force, setForce] = useState<ReadonlyArray<string>>([])
  const [shown, setShown] = useState(PAGE)
  const rows = rowsOf(planned)
  const toggled = (paths: ReadonlyArray<string>, path: string) =>
    paths.includes(path) ? paths.filter((each) => each !== path) : [...paths, path]

  return (
    <section class="asking undo-choice" ref={focus} tabIndex={-1} aria-label="What to undo">
      <header>
        <h2>Undo these changes?</h2>
        {planned.prompts.length > 1 && <span class="tag">{planned.prompts.length} turns</span>}
      </header>
      {planned.unsure && (
        <p class="muted reasons">
          If you saved a file while a command ran, it is listed here too. Untick what is to stay.
        </p>
      )}
      <div class="choices">
        {rows.slice(0, shown).map(({ path, what }) => (
          <label class="option" key={path}>
            <input type="checkbox" checked={!keep.includes(path)} onChange={() => setKeep(toggled(keep, path))} />
            <span>
              <FilePath path={path} />
              <small>{visible(what)}</small>
            </span>
          </label>
        ))}
        {rows.length > shown && (
          <button type="button" onClick={() => setShown(shown + PAGE)}>Show more of the {rows.length}</button>
        )}
        {planned.conflicts.map(({ path, reason }) => (
          <label class="option" key={`conflict ${path}`}>
            <input
              type="checkbox"
              disabled={path === "."}
              checked={force.includes(path)}
              onChange={() => setForce(toggled(force, path))}
            />
            <span>
              <FilePath path={path} />
              <small class="warn">Stays unless you tick it: {visible(reason)}</small>
            </span>
          </label>
        ))}
        {planned.kept?.map(({ path, reason }) => (
          <p class="muted reasons">
            <FilePath path={path} /> stays: {visible(reason)}
          </p>
        ))}
      </div>
      <div class="answers">
        <button type="button" class="primary" onClick={() => onUndo({ keep, force, retry: planned.isRetry === true })}>
          Undo
        </button>
        <button type="button" onClick={onCancel}>Cancel</button>
      </div>
    </section>
  )
}
