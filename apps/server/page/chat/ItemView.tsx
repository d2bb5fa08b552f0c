/** How each kind of item in a transcript looks. */
import {
  type CallItem,
  describePruning,
  describeRevert,
  isOpen,
  isWorrying,
  type Item,
  plainOutput,
  type TaskItem
} from "@mortise/core/display"
import type { ComponentChildren } from "preact"
import { memo } from "preact/compat"
import type { Status } from "../api.ts"
import { isFleet } from "../fleet/isFleet.ts"
import { count, oneLine, plural } from "../format.ts"
import { Icon, type IconName, Spinner } from "../Icon.tsx"
import { Fold } from "../parts.tsx"
import { Markdown } from "../text/Markdown.tsx"
import { visible } from "../text/visible.ts"
import { CallView, type Wait as CallWait, WAITS } from "./CallView.tsx"
import { adviceOf, Wait } from "./Failure.tsx"
import { RestoredFiles } from "./RestoredFiles.tsx"
import { Report, UserMessage } from "./UserMessage.tsx"

/** In a fleet that is the usual course, after any long wait for an answer. */
const RESUMED = isFleet ? "A worker took it up again" : "Went on after a restart"

interface Props {
  readonly item: Item
  /** Given only to an item that is still at work, so that the others are never drawn again. */
  readonly status?: Status | undefined
  /** The sub-agent whose item it is. */
  readonly task?: string
  readonly onPreview: (url: string) => void
}

export const ItemView = memo(({ item, onPreview, status, task }: Props): ComponentChildren => {
  switch (item.type) {
    case "user":
      return <UserMessage prompt={item} state={item.steering && "steering"} />
    case "report":
      return <Report report={item} />
    case "answer":
      return <Note icon="check">Answered by {item.user}</Note>
    case "text":
      return item.text.trim() !== "" && (
        <div class={`reply ${item.state}`}>
          <Markdown text={item.text} />
        </div>
      )
    case "reasoning": {
      if (item.text.trim() === "") return null
      const summary = (
        <>
          <Icon name="thought" />
          <span class="what">{item.state === "open" ? "Thinking" : "Thought"}</span>
          <span class="gist">{oneLine(item.text.slice(0, 300))}</span>
        </>
      )
      return <Fold class="line reasoning" summary={summary}>{() => <Markdown text={item.text} />}</Fold>
    }
    case "call": {
      const wait = status && waitOf(item, status, task)
      // A crash kept its end out of the log.
      const isCutOff = isOpen(item) && wait !== "here" && (!status || status.unfinished)
      return (
        <CallView
          call={isCutOff ? { ...item, state: "cut_off" } : item}
          wait={isCutOff ? undefined : wait}
          output={task === undefined ? status?.output.find(({ call }) => call === item.id)?.text : undefined}
        />
      )
    }
    case "task":
      return <TaskView item={item} status={status} onPreview={onPreview} />
    case "undo": {
      const prompts = item.items.flatMap((each) => (each.type === "user" && !each.steering ? oneLine(each.text) : []))
      const summary = (
        <>
          <Icon name="undo" />
          <span class="what">Undid</span>
          <span class="gist">{prompts.map((text) => `“${text}”`).join(", ") || "the steps since a checkpoint"}</span>
        </>
      )
      const before = item.items.filter(({ type }) => type === "undo")
      return (
        <>
          <div class="rewound">
            <Fold class="line" summary={summary}>
              {() => (
                <div class="items undone">
                  {item.items.map((each) => each.type !== "undo" && <ItemView item={each} onPreview={onPreview} />)}
                </div>
              )}
            </Fold>
            <RestoredFiles {...item.files} />
          </div>
          {before.map((each) => <ItemView key={each.position} item={each} onPreview={onPreview} />)}
        </>
      )
    }
    case "redo":
      return (
        <div class="rewound">
          <Note icon="redo">Brought back what was undone</Note>
          <RestoredFiles {...item.files} />
        </div>
      )
    case "pruning":
      return <Note icon="fold">{describePruning(item)}</Note>
    case "compaction": {
      const summary = (
        <>
          <Icon name="fold" />
          <span class="what">Compacted</span>
          <span class="gist">from about {count(item.tokensBefore)} tokens to {count(item.tokensAfter)}</span>
        </>
      )
      return (
        <Fold class="line reasoning" summary={summary}>
          {() => <Markdown text={item.summary || "Long messages were shortened, and no summary was needed."} />}
        </Fold>
      )
    }
    case "retry":
      return (
        <Note icon="reload" tone="warn">
          {item.message} <Wait retry={item} isLive={status !== undefined} />
        </Note>
      )
    case "warning":
      return <Note icon="warning" tone="warn">{item.message}</Note>
    case "feedback":
      return <Note icon="warning" tone="warn">{item.text}</Note>
    case "facts":
      return isWorrying(item)
        ? <Note icon="warning" tone="warn">{item.text}</Note>
        : <Note icon="flag">{item.text}</Note>
    case "resume":
      return <Note icon="reload">{item.retry ? "Tried again" : RESUMED}</Note>
    case "error":
      return (
        <Note icon="warning" tone="problem">
          {`${plainOutput(item.message)}\n${task === undefined ? adviceOf(item) : ""}`.trim()}
        </Note>
      )
    case "done":
      return item.outcome === "interrupted" && <Note icon="stop" tone="warn">Interrupted</Note>
    case "mode":
      return (
        <Note icon="flag">
          {item.planning ? "Plan mode: nothing is changed until you accept a plan" : "Plan mode is off"}
        </Note>
      )
    case "model":
      return <Note icon="flag">The model is now {item.model}</Note>
    case "effort":
      return <Note icon="flag">The effort is now {item.effort}</Note>
    case "revert":
      return <Note icon="undo">{describeRevert(item)}</Note>
    case "checkpoint":
      return <Note icon="flag">Checkpoint {item.name}</Note>
    case "page":
      return (
        <Note icon="window">
          Preview <button type="button" class="link" onClick={() => onPreview(item.url)}>{item.url}</button>
        </Note>
      )
    case "plan":
      return null
  }
})

const waitOf = (
  call: CallItem,
  { holder, pending, unfinished }: Status,
  task: string | undefined
): CallWait | undefined => {
  if (call.state === "proposed") return pending.length > 0 ? "behind" : undefined
  if (call.state !== "waiting") return undefined
  if (holder === "other") return unfinished ? undefined : "elsewhere"
  const place = pending.findIndex((each) =>
    each.type === "approval" ? each.call === call.id && each.task === task : each.type === call.label.kind
  )
  if (place === -1) return undefined
  return place === 0 ? "here" : "behind"
}

const Note = ({ children, icon, tone = "" }: {
  readonly icon: IconName
  readonly tone?: string
  readonly children: ComponentChildren
}) => (
  <p class={`note ${tone}`}>
    <Icon name={icon} />
    <span>{children}</span>
  </p>
)

const TaskView = ({ item, onPreview, status }: Props & { readonly item: TaskItem }) => {
  const calls = item.items.filter((each) => each.type === "call")
  const latest = calls.at(-1)
  const last = item.items.at(-1)
  const isWorking = status !== undefined && !status.unfinished
  const open = calls.find(isOpen)
  const wait = status && open && waitOf(open, status, item.task)
  const doing = isWorking && latest?.label
  const doingNow = isWorking ? "working" : "cut off"
  const view = (each: Item) => (
    <ItemView
      key={each.position}
      item={each}
      task={item.task}
      status={each.type === "retry" || (each.type === "call" && isOpen(each)) ? status : undefined}
      onPreview={onPreview}
    />
  )
  const summary = (
    <>
      {isWorking && !wait ? <Spinner /> : <Icon name="agent" />}
      <span class="what">{item.role ?? "Sub-agent"}</span>
      <span class="gist">{oneLine(item.description)}</span>
      <span class="outcome">{plural(calls.length, "call")} · {item.outcome ?? (wait ? WAITS[wait] : doingNow)}</span>
    </>
  )
  return (
    <div class={`agent ${item.outcome ?? ""}`}>
      <Fold class="line" summary={summary}>
        {() => (
          <div class="items">
            <p class="verbatim muted">{item.description}</p>
            {item.items.map(view)}
          </div>
        )}
      </Fold>
      {/* What it changes shows even while it is folded. */}
      <div class="items while-folded">
        {item.items.map((each) => (each.type === "error" || (each.type === "call" && each.files)) && view(each))}
        {status && last?.type === "retry" && view(last)}
        {doing && !latest?.files && <p class="doing">{doing.tool} {visible(doing.title)}</p>}
      </div>
    </div>
  )
}
