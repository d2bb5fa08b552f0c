/** The scrolling transcript. It keeps to the end until the user scrolls away, and draws only the latest items. */
import type { Prompt } from "@mortise/core"
import { isOpen, type Item } from "@mortise/core/display"
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks"
import type { Status } from "../api.ts"
import { useIsViewer } from "../fleet/me.ts"
import { Icon } from "../Icon.tsx"
import { Waiting } from "../parts.tsx"
import { Asking } from "./Asking.tsx"
import { ItemView } from "./ItemView.tsx"
import { UserMessage } from "./UserMessage.tsx"

const PAGE = 100
const NEAR_END_PX = 40
const MARGIN_PX = 12
const DOING = { run: "Working", tool: "Working", undo: "Undoing", redo: "Redoing", compact: "Compacting" }

const whyNotBegun = ({ fleet, holder }: Status) => {
  if (fleet?.state === "pending") return "Waiting for its turn in the batch"
  return fleet && holder === "nobody" ? "Waiting for a worker" : undefined
}

export const Log = ({ id, items, onPreview, onResume, status, unread }: {
  readonly id: string
  readonly items: ReadonlyArray<Item>
  readonly status: Status
  readonly unread: ReadonlyArray<Prompt>
  readonly onPreview: (url: string) => void
  readonly onResume: () => void
}) => {
  const isViewer = useIsViewer()
  const scroller = useRef<HTMLDivElement>(null)
  /** While the user reads further up: the first item drawn, which must then stay. */
  const [pinned, pin] = useState<number>()
  const view = useRef({ isAtEnd: true, wasAsked: false, top: 0, fromEnd: 0, onPreview }).current
  view.onPreview = onPreview
  const preview = useCallback((url: string) => view.onPreview(url), [])
  const start = Math.max(0, Math.min(pinned ?? Infinity, items.length - PAGE))
  const lastDone = items.findLast(({ type }) => type === "done")?.position ?? -1
  const isActive = status.activity !== "idle" || status.holder === "other"
  const [asked] = status.pending
  const prompts = items.findLast(({ type }) => type === "user" || type === "report")?.position

  const keepPlace = () => {
    const element = scroller.current
    if (!element) return
    if (view.isAtEnd) element.scrollTop = element.scrollHeight
    else if (view.fromEnd > 0) element.scrollTop = element.scrollHeight - view.fromEnd
    view.fromEnd = 0
    view.top = element.scrollTop
  }
  useLayoutEffect(keepPlace, [start])
  useLayoutEffect(() => {
    const observer = new ResizeObserver(keepPlace)
    for (const element of [scroller.current, scroller.current?.firstElementChild]) {
      if (element) observer.observe(element)
    }
    return () => observer.disconnect()
  }, [])

  const setAtEnd = (isAtEnd: boolean) => {
    view.isAtEnd = isAtEnd
    pin(isAtEnd ? undefined : start)
  }
  const onScroll = ({ clientHeight, scrollHeight, scrollTop }: HTMLElement) => {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX && scrollTop >= view.top) setAtEnd(true)
    // Content that shrinks also scrolls up, but stays at the end.
    else if (scrollTop < view.top && scrollHeight - scrollTop - clientHeight > 1) setAtEnd(false)
    view.top = scrollTop
  }
  const showEarlier = () => {
    view.isAtEnd = false
    view.fromEnd = (scroller.current?.scrollHeight ?? 0) - (scroller.current?.scrollTop ?? 0)
    pin(Math.max(0, start - PAGE))
  }
  /** What the user opens should grow downwards from where they clicked. */
  const onClick = ({ target }: MouseEvent) => {
    if (!isActive && target instanceof Element && target.closest("summary, .more")) view.isAtEnd = false
  }
  useLayoutEffect(() => (setAtEnd(true), keepPlace()), [prompts, unread.length > 0, status.queued?.at(-1)?.key])

  /** How far down the question begins, in the part that shows. */
  const distanceToCard = () => {
    const [element, card] = [scroller.current, scroller.current?.querySelector("section.asking")]
    return element && card ? card.getBoundingClientRect().top - element.getBoundingClientRect().top - MARGIN_PX : 0
  }
  /** Goes to the end, or to the start of a question that would begin out of sight there: it is read from its top. */
  const showLatest = () => {
    setAtEnd(true)
    keepPlace()
    const distance = distanceToCard()
    if (!scroller.current || distance >= -MARGIN_PX) return
    setAtEnd(false)
    scroller.current.scrollTop += distance
    view.top = scroller.current.scrollTop
  }
  useLayoutEffect(() => {
    // Whoever has just answered goes on at the end.
    if (view.isAtEnd || view.wasAsked) showLatest()
    view.wasAsked = asked !== undefined
  }, [asked?.id])

  return (
    <div class="log-frame">
      <div class="log" ref={scroller} onScroll={(event) => onScroll(event.currentTarget)} onClick={onClick}>
        <div class="column">
          <h2 class="spoken">Conversation</h2>
          {start > 0 && <button type="button" class="earlier" onClick={showEarlier}>Show earlier messages</button>}
          <div class="items" role="log" aria-label="Conversation" aria-busy={isActive && !asked}>
            {items.slice(start).map((item) => {
              const isUnderWay = item.type === "task"
                ? !item.outcome && !item.isCutOff
                : item.type === "retry" || (item.type === "call" && isOpen(item))
              // A task in the background outlasts its run.
              const isLive = item.position > lastDone
                ? isActive || asked !== undefined
                : item.type === "task" && status.jobs.length > 0
              return (
                <ItemView
                  key={item.position}
                  item={item}
                  status={isUnderWay && isLive ? status : undefined}
                  onPreview={preview}
                />
              )
            })}
          </div>
          {status.unfinished && status.fleet?.problem === undefined && (
            <p class="note warn">
              <Icon name="warning" />The program that ran this turn ended before it did.{" "}
              {!isViewer && status.holder !== "other" && (
                <button type="button" class="link" onClick={onResume}>Go on with it</button>
              )}
            </p>
          )}
          {unread.map((prompt) => <UserMessage prompt={prompt} state="queued" />)}
          {status.queued?.map((prompt) => <UserMessage key={prompt.key} prompt={prompt} state="stored" />)}
          {asked
            ? <Asking key={asked.id} id={id} pending={asked} items={items} others={status.pending.length - 1} />
            : status.activity !== "idle" && <Waiting>{whyNotBegun(status) ?? DOING[status.activity]}</Waiting>}
        </div>
      </div>
      {pinned !== undefined && (
        <button
          type="button"
          class="latest"
          onClick={() => distanceToCard() > NEAR_END_PX ? showLatest() : (setAtEnd(true), keepPlace())}
        >
          <Icon name="down" />
          {asked && !isViewer ? "Your answer is needed" : "Latest"}
        </button>
      )}
    </div>
  )
}
