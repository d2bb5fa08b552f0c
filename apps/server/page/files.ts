/**
 * How a view follows the project's files, whoever changes them. The tab asks the server for their version now and then.
 * It holds no connection open, since a browser has only six for all tabs, and it rests while hidden.
 */
import { useEffect, useMemo, useState } from "preact/hooks"
import { api } from "./api.ts"
import { messageOf } from "./format.ts"
import { type Loaded, useLoad } from "./hooks.ts"

const EVERY_MS = 1000

const listeners = new Set<(changes: number) => void>()
/** How often the version has changed. Losing the server and finding it again count too, so that errors come and go. */
let changes = 0
let version: string | undefined
let looking: Promise<void> | undefined
let timer: ReturnType<typeof setTimeout> | undefined

const look = (): Promise<void> => {
  clearTimeout(timer)
  looking ??= api.filesVersion().catch(() => "unknown").then((latest) => {
    if (version !== undefined && latest !== version) changes++
    version = latest
    looking = undefined
    for (const listener of listeners) listener(changes)
    timer = setTimeout(lookIfWatched, EVERY_MS)
  })
  return looking
}

const lookIfWatched = () => {
  if (listeners.size > 0 && !document.hidden) void look()
}

document.addEventListener("visibilitychange", lookIfWatched)

export interface FromFiles<A> extends Loaded<A> {
  /** What was thrown, of which `error` is the message. */
  readonly failure?: unknown
}

/**
 * `useLoad` for what is read from the files: it also loads again when any file that git would list, or HEAD, has changed.
 * That is done quietly, so `isLoading` is true only while `value` and `error` are those of earlier keys.
 */
export const useFromFiles = <A>(
  load: (signal: AbortSignal) => Promise<A>,
  keys: ReadonlyArray<unknown>
): FromFiles<A> => {
  const question = useMemo(() => ({}), [...keys])
  const [latest, setLatest] = useState(changes)
  const [loadedAt, setLoadedAt] = useState(changes)
  const [answer, setAnswer] = useState<{ readonly question?: object; readonly value?: A; readonly failure?: unknown }>(
    {}
  )

  const { isLoading } = useLoad(async (signal) => {
    // A change between this load and the first version would go unnoticed.
    if (version === undefined) await look()
    const outcome = await load(signal).then(
      (value) => ({ value, failure: undefined }),
      (failure: unknown) => ({ failure })
    )
    // After a failure, only an answer to the same question is still worth showing.
    if (!signal.aborted) setAnswer((before) => ({ ...before.question === question && before, ...outcome, question }))
  }, [question, loadedAt])

  useEffect(() => {
    listeners.add(setLatest)
    if (listeners.size === 1) lookIfWatched()
    return () => void listeners.delete(setLatest)
  }, [])
  // A load is left to finish, or files that keep changing would never be shown.
  useEffect(() => {
    if (!isLoading) setLoadedAt(latest)
  }, [latest, isLoading])

  const { failure, value } = answer
  const error = failure === undefined ? undefined : messageOf(failure)
  return { value, failure, error, isLoading: answer.question !== question }
}
