/** What an undo or a redo did. */
import type { Restored } from "@mortise/core"
import { useIsViewer } from "../fleet/me.ts"
import { plural } from "../format.ts"
import { FilePath } from "../parts.tsx"
import { visible } from "../text/visible.ts"

const MAX_NAMED = 20

const Paths = ({ paths, verb }: { readonly verb: string; readonly paths: ReadonlyArray<string> }) => (
  <>
    {paths.slice(0, MAX_NAMED).map((path) => (
      <li>
        {verb} <FilePath path={path} />
      </li>
    ))}
    {paths.length > MAX_NAMED && <li>{verb} {plural(paths.length - MAX_NAMED, "more file")}</li>}
  </>
)

export const RestoredFiles = (
  { conflicts, git = [], kept = [], merged, recoveryId, removed = [], restored }: Restored
) => (
  <ul class="restored">
    <Paths verb="Restored" paths={restored} />
    <Paths verb="Removed" paths={removed} />
    {merged.map((path) => (
      <li>
        Merged <FilePath path={path} /> with your later edit
      </li>
    ))}
    {git.map(({ change, path }) => <li>{path === ".git" ? "Git" : visible(path)}: {visible(change)}</li>)}
    {kept.map(({ path, reason }) => (
      <li>
        <FilePath path={path} /> stays: {visible(reason)}
      </li>
    ))}
    {conflicts.map(({ path, reason }) => (
      <li class="warn">
        Left <FilePath path={path} /> alone: {visible(reason)}
      </li>
    ))}
    {[restored, removed, merged, git, conflicts].every((list) => list.length === 0) && <li>No file changed</li>}
    {recoveryId && <HowToRecover id={recoveryId} />}
  </ul>
)

const HowToRecover = ({ id }: { readonly id: string }) =>
  useIsViewer() ? null : (
    <li>
      <code>/recover {id}</code> brings back what this replaced
    </li>
  )
