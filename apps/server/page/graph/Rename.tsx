/** A rename: the new name, the diff that it would make, and the button that makes exactly that diff. */
import type { GraphSymbol } from "@mortise/codegraph"
import type { RenamePreview } from "@mortise/remote/explorer"
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks"
import { api } from "../api.ts"
import { DiffCard } from "../chat/DiffCard.tsx"
import { useFromFiles } from "../files.ts"
import { isFleet } from "../fleet/isFleet.ts"
import { useIsViewer } from "../fleet/me.ts"
import { count, groupBy, plural } from "../format.ts"
import { useAction } from "../hooks.ts"
import { Spinner } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import { chosenSession, hrefOf, replace } from "../route.ts"
import { visible } from "../text/visible.ts"
import { Section, SiteList } from "./lists.tsx"
import { Pane } from "./Pane.tsx"
import { DOUBTS } from "./References.tsx"
import { looseSite, NO_SITE, type Site } from "./sites.ts"
import { Place } from "./visit.ts"

type Ready = Extract<typeof RenamePreview.Type, { status: "ready" }>

const DIFF_LINES = 600
const OUTDATED = "Nothing was changed: the files are no longer as they were in the preview. Look at the new one first."

/** A constructor that is named for its class takes the class along, and a class may take its file. */
const idAfter = ({ file, id, kind, name }: GraphSymbol, newName: string, { files }: Ready) => {
  const holders = id.slice(file.length + 1).split(".").slice(0, -1)
  if (kind === "constructor" && holders.at(-1) === name) holders.splice(-1, 1, newName)
  return `${files.find(({ from }) => from === file)?.path ?? file}#${[...holders, newName].join(".")}`
}

export const Rename = ({ current, onRenaming, symbol }: {
  readonly symbol: GraphSymbol
  readonly current: Omit<Site, "code"> | undefined
  readonly onRenaming: (isRenaming: boolean) => void
}) => {
  const { route } = useContext(Place)
  const newName = route.name
  const [text, setText] = useState(newName ?? symbol.name)
  useLayoutEffect(() => setText(newName ?? symbol.name), [newName])
  const [attempts, setAttempts] = useState(0)
  const { isBusy, once, problem } = useAction()
  const { error, isLoading, value } = useFromFiles(
    async (signal) => newName === undefined ? undefined : api.previewRename({ symbol: symbol.id, newName }, signal),
    [newName, attempts]
  )
  const plan = isLoading || isBusy ? undefined : value
  const linkOf = (site: Site) => hrefOf({ ...route, ...NO_SITE, ...looseSite(site) })

  const apply = async (ready: Ready, name: string) => {
    const address = location.hash
    // In a fleet, another session would have other files.
    const session = chosenSession() ??
      await api.create(`rename-${Math.random().toString(36).slice(2)}`, AbortSignal.timeout(60_000))
    const done = await api.rename(session, { symbol: symbol.id, newName: name, digest: ready.digest })
    if (done.outcome !== "renamed") {
      if (!isFleet) void api.remove(session, true).catch(() => {})
      throw new Error(done.outcome === "outdated" ? OUTDATED : `The rename was not made. ${done.reason}`)
    }
    if (location.hash !== address) return
    const renamed = { renamed: session, turn: done.position, was: symbol.id }
    replace({ view: "graph", symbol: idAfter(symbol, name, ready), hide: route.hide, ...renamed })
  }
  const start = (ready: Ready, name: string) =>
    once(() => {
      onRenaming(true)
      return apply(ready, name).catch((failure: unknown) => {
        setAttempts(attempts + 1)
        throw failure
      }).finally(() => onRenaming(false))
    })
  const preview = (event: Event) => {
    event.preventDefault()
    problem.onDismiss()
    replace({ ...route, ...NO_SITE, name: text.trim() || undefined })
  }

  return (
    <Pane name="Rename" isReady={!isLoading}>
      <form class="new-name" onSubmit={preview}>
        <label for="new-name">New name</label>
        <input
          id="new-name"
          value={text}
          disabled={isBusy}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" disabled={isBusy}>Preview</button>
      </form>
      <Problem {...problem} />
      {!isLoading && <Problem message={error} />}
      {newName === undefined && (
        <p class="hint">
          It is renamed in every file, with its overrides and imports. You see the diff before anything changes.
        </p>
      )}
      {isBusy && (
        <p class="waiting" role="status">
          <Spinner />Renaming
        </p>
      )}
      {newName !== undefined && isLoading && <Waiting>Working out the rename</Waiting>}
      {plan?.status === "refused" && (
        <>
          <Problem message={`This rename cannot be made. ${visible(plan.reason)}`} />
          <SiteList name="obstacles" items={plan.places} hrefOf={linkOf} current={current} />
        </>
      )}
      {plan?.status === "ready" && newName !== undefined && (
        <>
          <Verdict plan={plan} isAsTyped={text.trim() === newName} onApply={() => void start(plan, newName)} />
          {plan.unsure.length > 0 && (
            <section class="unsure" aria-label="Unsure">
              <h2>{plural(plan.unsure.length, "place")} to check yourself</h2>
              <p class="hint">These may mean {symbol.name} too. The rename leaves them as they are.</p>
              {Array.from(groupBy(plan.unsure, ({ reason }) => reason), ([reason, sites]) => (
                <Section
                  key={reason}
                  name={reason}
                  isOpen={sites.length <= 10}
                  summary={
                    <>
                      <span class="what">{DOUBTS[reason as keyof typeof DOUBTS]}</span> {count(sites.length)}
                    </>
                  }
                >
                  <SiteList
                    name={reason}
                    items={sites}
                    hrefOf={linkOf}
                    current={current}
                    remark={({ note }) => note && <small class="warn">{visible(note)}</small>}
                  />
                </Section>
              ))}
            </section>
          )}
          <DiffCard files={plan.files} lines={DIFF_LINES} />
        </>
      )}
    </Pane>
  )
}

const Verdict = ({ isAsTyped, onApply, plan }: {
  readonly plan: Ready
  readonly isAsTyped: boolean
  readonly onApply: () => void
}) => {
  const isViewer = useIsViewer()
  const first = useRef(plan.digest)
  const [hasChanged, setChanged] = useState(false)
  useEffect(() => {
    if (plan.digest !== first.current) setChanged(true)
  }, [plan.digest])
  return (
    <div class="verdict">
      <p class="verbatim" role="status">{visible(plan.summary)}</p>
      {hasChanged && <p class="warn" role="status">The files have changed, and this preview with them.</p>}
      <Problem message={plan.obstacle} />
      <div hidden={isViewer}>
        <button type="button" class="primary" disabled={!isAsTyped || plan.obstacle !== undefined} onClick={onApply}>
          Rename in {plural(plan.files.length, "file")}
        </button>
        <span class="hint">{isAsTyped ? "You can undo it." : "Preview the name that you have typed first."}</span>
      </div>
    </div>
  )
}
