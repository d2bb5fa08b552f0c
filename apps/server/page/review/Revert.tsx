/** Reverting one file, and taking that back. */
import type { ReviewedDiff, ReviewedFile } from "@mortise/remote/review"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { Icon } from "../Icon.tsx"
import { FilePath, focus } from "../parts.tsx"

export interface Reverting {
  /** Why nothing can be reverted just now. */
  readonly obstacle: string | undefined
  /** The file that was last acted on, whose next button gets the keyboard. */
  readonly last: { path?: string | undefined }
  readonly onRevert: (file: ReviewedFile) => void
  readonly onTakeBack: (id: string) => void
}

const DOUBTS = {
  mixed: "This file has edits that the session did not make. Reverting takes those out too.",
  unsure: "This file changed while a command ran. If you saved it at that time, reverting takes your edit out too."
}

const useHandover = (last: Reverting["last"], paths: ReadonlyArray<string>) => {
  const button = useRef<HTMLButtonElement>(null)
  useLayoutEffect(() => {
    if (!paths.includes(last.path ?? "")) return
    last.path = undefined
    button.current?.focus()
  }, [])
  return button
}

export const Revert = ({ file, last, obstacle, onRevert }: Reverting & { readonly file: ReviewedFile }) => {
  /** The version that the question is about. It lapses when the file changes. */
  const [asked, ask] = useState<string>()
  const button = useHandover(last, [file.path, file.from ?? file.path])
  const doubt = file.author === "mixed" || file.author === "unsure" ? DOUBTS[file.author] : undefined
  const close = () => {
    ask(undefined)
    button.current?.focus()
  }
  const revert = () => {
    close()
    last.path = file.path
    onRevert(file)
  }
  return (
    <>
      <button
        ref={button}
        type="button"
        class="quiet revert"
        aria-label={`Revert ${file.path}`}
        title={obstacle ?? "Back to before this session changed it"}
        disabled={obstacle !== undefined}
        onClick={doubt ? () => ask(file.version) : revert}
      >
        <Icon name="undo" />
        <span class="wide-only">Revert</span>
      </button>
      {asked === file.version && obstacle === undefined && (
        <div
          class="confirm"
          role="group"
          aria-label="Revert this file?"
          tabIndex={-1}
          ref={focus}
          onKeyDown={({ key }) => key === "Escape" && close()}
        >
          <p>{doubt} You can take the revert back.</p>
          <button type="button" class="primary" onClick={revert}>Revert anyway</button>
          <button type="button" onClick={close}>Cancel</button>
        </div>
      )}
    </>
  )
}

export const Reverted = ({ id, last, obstacle, onTakeBack, paths }: Reverting & ReviewedDiff["reverts"][number]) => (
  <div class="reverted">
    <span class="tag">Reverted</span>
    <span class="paths">{paths.map((path) => <FilePath path={path} />)}</span>
    <button
      ref={useHandover(last, paths)}
      type="button"
      class="quiet"
      aria-label={`Take back the revert of ${paths.join(" and ")}`}
      title={obstacle}
      disabled={obstacle !== undefined}
      onClick={() => {
        last.path = paths[0]
        onTakeBack(id)
      }}
    >
      <Icon name="redo" />Take back
    </button>
  </div>
)
