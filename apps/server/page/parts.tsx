/** Small pieces that every view uses. */
import type { ComponentChildren } from "preact"
import { useState } from "preact/hooks"
import { baseName } from "./format.ts"
import type { Remedy } from "./hooks.ts"
import { Icon, IconButton, Spinner } from "./Icon.tsx"
import { visible } from "./text/visible.ts"

/** The one way in which a failure is shown. */
export const Problem = ({ message, onDismiss, remedy }: {
  readonly message: string | undefined
  readonly remedy?: Remedy | undefined
  readonly onDismiss?: (() => void) | undefined
}) =>
  message === undefined ? null : (
    <div class="problem" role="alert">
      <Icon name="warning" />
      <div class="said">
        <p>{message}</p>
        {remedy && <button type="button" onClick={remedy.run}>{remedy.label}</button>}
      </div>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  )

export const Waiting = ({ children }: { readonly children: ComponentChildren }) => (
  <p class="waiting" role="status">
    <Spinner />
    {children}
  </p>
)

/** The folder gives way first when there is little room. */
export const FilePath = ({ path }: { readonly path: string }) => (
  <span class="path" title={path}>
    <span class="folder">{visible(path.slice(0, path.length - baseName(path).length))}</span>
    <span class="base">{visible(baseName(path))}</span>
  </span>
)

/** What it hides is not built until it is opened. */
export const Fold = ({ children, class: name, isOpenAtFirst = false, summary }: {
  readonly class: string
  readonly isOpenAtFirst?: boolean
  readonly summary: ComponentChildren
  readonly children: () => ComponentChildren
}) => {
  const [isOpen, setOpen] = useState(isOpenAtFirst)
  return (
    <details class={`fold ${name}`} open={isOpenAtFirst} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {summary}
        <Icon name="forward" />
      </summary>
      {isOpen && <div class="fold-body">{children()}</div>}
    </details>
  )
}

/** As a `ref`, it gives an element the keyboard when that appears. */
export const focus = (element: HTMLElement | null): void => element?.focus({ preventScroll: true })
