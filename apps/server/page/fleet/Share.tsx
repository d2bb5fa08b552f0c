/** Whom a session or a batch is shared with. */
import type { Sharing } from "@mortise/remote/team"
import { useState } from "preact/hooks"
import { useAction, useLoad } from "../hooks.ts"
import { focus, Problem, Waiting } from "../parts.tsx"
import { TextField, Tick } from "./form.tsx"
import { type Shared, teamApi } from "./teamApi.ts"

interface Props {
  readonly kind: Shared
  readonly id: string
  readonly onClose: () => void
}

const Share = (props: Props) => {
  const { error, value } = useLoad((signal) => teamApi.sharing(props.kind, props.id, signal), [props.id])
  return (
    <section
      class="share"
      aria-label="Sharing"
      ref={focus}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && props.onClose()}
    >
      {value && <Choice {...props} before={value} />}
      {!value && (error ? <Problem message={error} onDismiss={props.onClose} /> : <Waiting>Looking</Waiting>)}
    </section>
  )
}

const Choice = ({ before, id, kind, onClose }: Props & { readonly before: Sharing }) => {
  const [names, setNames] = useState(before.users.join(", "))
  const [everyone, setEveryone] = useState(before.everyone)
  const { isBusy, once, problem } = useAction()
  const save = async () => {
    await teamApi.share(kind, id, { everyone, users: names.split(/[\s,]+/).filter(Boolean) })
    onClose()
  }
  return (
    <form onSubmit={(event) => (event.preventDefault(), void once(save))}>
      <TextField
        label="Share with"
        placeholder="Names, with commas between"
        hint={`Members can then work on ${kind === "batches" ? "all its sessions" : "it"}, and viewers can read along.`}
        value={names}
        onChange={setNames}
      />
      <Tick label="Everyone who can sign in" value={everyone} onChange={setEveryone} />
      <Problem {...problem} />
      <div class="answers">
        <button type="submit" class="primary" disabled={isBusy}>Save</button>
        <button type="button" onClick={onClose}>Cancel</button>
      </div>
    </form>
  )
}

/** The button that opens the panel, and gets the keyboard back when that closes. */
export const useShare = (kind: Shared, id: string) => {
  const [opener, setOpener] = useState<HTMLElement>()
  const close = () => {
    focus(opener ?? null)
    setOpener(undefined)
  }
  const button = (
    <button
      type="button"
      aria-expanded={opener !== undefined}
      onClick={({ currentTarget }) => opener ? close() : setOpener(currentTarget)}
    >
      Share
    </button>
  )
  return { button, panel: opener && <Share kind={kind} id={id} onClose={close} /> }
}
