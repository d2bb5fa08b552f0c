/**
 * All that the user has prepared for one session and its log does not have yet, as one value that outlasts a reload.
 * A message that has been sent stays in it, under its key, until the log shows that key.
 */
import type { Snapshot } from "@mortise/core/display"
import type { Choices } from "../../api.ts"
import { messageOf } from "../../format.ts"
import { kept } from "../kept.ts"
import { attach, type Attachment, discard, imageOf, newId } from "./images.ts"

export interface Message {
  readonly key: string
  readonly text: string
  readonly images: ReadonlyArray<Attachment>
  readonly planning?: boolean | undefined
  /** Once the server has taken it: from where on the log tells of it. */
  readonly position?: number
}

export interface DraftState {
  readonly text: string
  readonly images: ReadonlyArray<Attachment>
  /** Set while it differs from the log. */
  readonly planning?: boolean | undefined
  /** Until the log has a prompt: what goes with the first, and the key under which the session is made. */
  readonly first?: { readonly key: string; readonly choices: Choices } | undefined
  readonly outbox: ReadonlyArray<Message>
  /** It went back to the field, and may have arrived all the same. Sent unchanged, it keeps its key. */
  readonly returned?: Message | undefined
}

const MAX_IMAGES = 10

const drafts = new Map<string | undefined, Draft>()

export const draftOf = (session: string | undefined): Draft => {
  const draft = drafts.get(session) ?? new Draft(session)
  drafts.set(session, draft)
  return draft
}

const keyOf = (session = "") => `message.${session}`

const isSame = (a: Pick<Message, "text" | "images">, b: Pick<Message, "text" | "images">) =>
  a.text.trim() === b.text.trim() && a.images.map(({ id }) => id).join() === b.images.map(({ id }) => id).join()

export class Draft {
  /** It stays the same when the session is made, and so does the field that is being typed in. */
  readonly id = newId()
  session: string | undefined
  state: DraftState
  /** Why something was not sent or attached. */
  refusal: string | undefined
  /** Why the oldest message of the outbox has to wait. */
  hindrance: string | undefined
  readonly listeners = new Set<() => void>()
  /** The refusal goes when this has left the field. */
  private refusedText = ""

  constructor(session: string | undefined) {
    this.session = session
    const first = session === undefined ? { key: newId(), choices: {} } : undefined
    this.state = kept.get(keyOf(session)) as DraftState | undefined ?? { text: "", images: [], outbox: [], first }
    for (const image of this.state.images) this.watch(image)
  }

  change(change: Partial<DraftState>): void {
    this.state = { ...this.state, ...change }
    kept.set(keyOf(this.session), this.state)
    if (!this.state.text.includes(this.refusedText)) this.refusal = undefined
    this.tell()
  }

  refuse(refusal: string | undefined, refusedText = ""): void {
    this.refusal = refusal
    this.refusedText = refusedText
    this.tell()
  }

  hinder(hindrance: string | undefined): void {
    this.hindrance = hindrance
    this.tell()
  }

  attach(files: ReadonlyArray<File>): void {
    const room = Math.max(0, MAX_IMAGES - this.state.images.length)
    const added = files.slice(0, room).map(attach)
    this.refuse(files.length > room ? `A message takes at most ${MAX_IMAGES} images.` : undefined)
    this.change({ images: [...this.state.images, ...added] })
    for (const image of added) this.watch(image)
  }

  detach(image: Attachment): void {
    this.change({ images: this.state.images.filter(({ id }) => id !== image.id) })
    discard(image)
  }

  /** Moves what is in the field to the outbox. */
  submit(): void {
    const { images, outbox, planning, returned, text } = this.state
    const key = returned && isSame(returned, this.state) ? returned.key : newId()
    this.refusal = undefined
    const message = { key, text: text.trim(), images, planning }
    this.change({ text: "", images: [], returned: undefined, outbox: [...outbox, message] })
  }

  /** What waited behind it returns too, since it may make no sense alone. */
  giveBack(message: Message, refusal?: string): void {
    const { images, outbox, text } = this.state
    const back = outbox.filter(({ position }) => position === undefined)
    this.hindrance = undefined
    this.change({
      text: [...back.map((each) => each.text), text].filter(Boolean).join("\n"),
      images: [...back.flatMap((each) => each.images), ...images],
      outbox: outbox.filter((each) => !back.includes(each)),
      returned: message
    })
    this.refuse(refusal, message.text)
    for (const image of back.flatMap((each) => each.images)) this.watch(image)
  }

  moveTo(session: string): void {
    drafts.delete(this.session)
    kept.set(keyOf(this.session), undefined)
    this.session = session
    drafts.set(session, this)
    this.change({})
  }

  /** Lets go of what the log has by now. */
  see({ items, keys, planning }: Snapshot): void {
    const { first, outbox, returned } = this.state
    // A worker may refuse a message that its server has taken.
    const wasAnswered = ({ position = Infinity }: Message) =>
      items.some((item) => item.position >= position && (item.type === "warning" || item.type === "error"))
    const arrived = outbox.filter((message) => keys.includes(message.key) || wasAnswered(message))
    if (arrived.length > 0) this.change({ outbox: outbox.filter((message) => !arrived.includes(message)) })
    for (const image of arrived.flatMap(({ images }) => images)) discard(image)

    // A plan may have been made and accepted since, so the log's mode need not be the one that was sent.
    const prompts = new Set(items.flatMap((item) => item.type === "user" ? [item.key] : []))
    const wasSent = arrived.some((message) => prompts.has(message.key) && message.planning === this.state.planning)
    if (wasSent || this.state.planning === planning) this.change({ planning: undefined })
    if (first && prompts.size > 0) this.change({ first: undefined })
    if (returned && keys.includes(returned.key)) {
      this.refusal = undefined
      this.change({ returned: undefined, ...(isSame(returned, this.state) && { text: "", images: [] }) })
    }
  }

  private watch(image: Attachment): void {
    imageOf(image).catch((failure: unknown) => {
      if (!this.state.images.some(({ id }) => id === image.id)) return
      const reasons = new Set([...this.refusal?.split("\n") ?? [], messageOf(failure)])
      this.refuse([...reasons].join("\n"))
      this.detach(image)
    })
  }

  private tell(): void {
    for (const listener of this.listeners) listener()
  }
}
