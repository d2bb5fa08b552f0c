import type { RefObject } from "preact"
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks"
import { onContact } from "./contact.ts"
import { messageOf } from "./format.ts"
import { isRefusal, type Reason, Refusal } from "./refusals.ts"

export interface Loaded<A> {
  /** The last answer stays while the next one loads or fails, so that nothing flickers. */
  readonly value?: A | undefined
  readonly error?: string | undefined
  readonly isLoading: boolean
}

/** Loads again when a key changes, and when a lost server is back. An answer that has been overtaken is dropped. */
export const useLoad = <A>(load: (signal: AbortSignal) => Promise<A>, keys: ReadonlyArray<unknown>): Loaded<A> => {
  const [state, setState] = useState<Loaded<A>>({ isLoading: true })
  const [contacts, setContacts] = useState(0)
  useEffect(() => onContact(() => setContacts((before) => before + 1)), [])
  useLayoutEffect(() => {
    const controller = new AbortController()
    const change = (next: Loaded<A>) => controller.signal.aborted || setState((before) => ({ ...before, ...next }))
    change({ isLoading: true })
    load(controller.signal).then(
      (value) => change({ value, error: undefined, isLoading: false }),
      (error: unknown) => change({ error: messageOf(error), isLoading: false })
    )
    return () => controller.abort()
  }, [contacts, ...keys])
  return state
}

/** Loads again and again. Each wait begins at an answer, since a hidden tab runs a timer that repeats only once a minute. */
export const usePolled = <A>(
  load: (signal: AbortSignal) => Promise<A>,
  keys: ReadonlyArray<unknown>,
  pauseMs: number
) => {
  const [round, setRound] = useState(0)
  const loaded = useLoad(load, [round, ...keys])
  const refresh = () => setRound((before) => before + 1)
  useEffect(() => {
    const timer = loaded.isLoading ? undefined : setTimeout(refresh, pauseMs)
    return () => clearTimeout(timer)
  }, [loaded])
  return { ...loaded, refresh }
}

/** A button beside a refusal, which does something about it. */
export interface Remedy {
  readonly label: string
  readonly run: () => void
}

type Remedies = Partial<Record<Reason, Remedy>>

/**
 * Runs what a button does, and keeps why it failed until the next action, a dismissal or the server's return. Show that
 * with `<Problem {...problem} />`. `run` tells whether it worked, and `once` does nothing while another action is under way.
 */
export const useAction = () => {
  const [running, setRunning] = useState(0)
  const [failed, setFailed] = useState<{ readonly failure: unknown; readonly remedies: Remedies }>()
  const actions = useRef({ count: 0 }).current
  const run = async (action: () => Promise<unknown>, remedies: Remedies = {}) => {
    setRunning(++actions.count)
    setFailed(undefined)
    try {
      await action()
      return true
    } catch (failure) {
      setFailed({ failure, remedies })
      return false
    } finally {
      setRunning(--actions.count)
    }
  }
  const once: typeof run = async (...given) => actions.count === 0 && await run(...given)
  /** For when the cause of these refusals has gone. */
  const forget = (...reasons: ReadonlyArray<Reason>) =>
    setFailed((before) => isRefusal(before?.failure, ...reasons) ? undefined : before)
  useEffect(() => onContact(() => forget("unreachable", "stopping", "no_database")), [])

  const remedy = failed?.failure instanceof Refusal ? failed.remedies[failed.failure.reason] : undefined
  const problem = { message: failed && messageOf(failed.failure), remedy, onDismiss: () => setFailed(undefined) }
  return { isBusy: running > 0, problem, run, once, forget }
}

export const useSize = (ref: RefObject<HTMLElement | null>) => {
  const [size, setSize] = useState({ width: 0, height: 0 })
  useLayoutEffect(() => {
    const element = ref.current
    if (!element) return
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight })
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    measure()
    return () => observer.disconnect()
  }, [])
  return size
}

/** A plain key, unless it is being typed into a field. */
export const useShortcut = (key: string, act: () => void): void =>
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select")
      if (event.key !== key || isTyping || event.ctrlKey || event.metaKey || event.altKey) return
      event.preventDefault()
      act()
    }
    addEventListener("keydown", listen)
    return () => removeEventListener("keydown", listen)
  })
