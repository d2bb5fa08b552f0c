/** What the terminal button did, and the command that goes on with the session there. */
import { useRef, useState } from "preact/hooks"
import { IconButton } from "../Icon.tsx"
import { focus } from "../parts.tsx"

export const Handover = ({ command, onClose }: { readonly command: string; readonly onClose: () => void }) => {
  const text = useRef<HTMLElement>(null)
  const [outcome, setOutcome] = useState("")
  const copy = async () => {
    if (text.current) getSelection()?.selectAllChildren(text.current)
    try {
      if (isSecureContext) await navigator.clipboard.writeText(command)
      // oxlint-disable-next-line typescript/no-deprecated -- A page on plain http has no other way.
      else if (!document.execCommand("copy")) throw new Error("Refused")
      setOutcome("Copied")
    } catch {
      setOutcome("The browser did not allow that. The command is selected, so copy it yourself.")
    }
  }
  return (
    <section
      class="handover"
      ref={focus}
      tabIndex={-1}
      aria-label="Continue in the terminal"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <header>
        <p>
          <strong>The session is free for the terminal.</strong> Run this to go on with it there.
        </p>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="command">
        <code ref={text}>{command}</code>
        <button type="button" onClick={() => void copy()}>Copy</button>
      </div>
      <p class="hint" role="status">{outcome}</p>
    </section>
  )
}
