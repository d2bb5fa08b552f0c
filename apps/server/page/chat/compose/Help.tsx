/** What `/help` shows. */
import { api } from "../../api.ts"
import { useLoad } from "../../hooks.ts"
import { IconButton } from "../../Icon.tsx"
import { PAGE_COMMANDS, withPageCommands } from "./commands.ts"

const KEYS = [
  ["Enter", "Send; while the agent works, steer it"],
  ["Shift+Enter", "New line"],
  ["Esc", "Interrupt, keeping the session"],
  ["@", "Mention a file, its lines as in @a.ts:10-20, or a symbol"]
]

export const Help = ({ onClose }: { readonly onClose: () => void }) => {
  const { value } = useLoad(api.commands, [])
  const hidden = (value?.items ?? []).filter(({ name }) => PAGE_COMMANDS.some((command) => command.name === name))
    .map(({ name }) => `Your command /${name} is hidden by the built-in one.`)
  const rows = [...KEYS, ...withPageCommands(value?.items).map(({ description, name }) => [`/${name}`, description])]
  return (
    <section class="help" aria-label="Commands and keys">
      <header>
        <h2>Commands and keys</h2>
        <IconButton icon="close" label="Close the help" onClick={onClose} />
      </header>
      <div class="rows" tabIndex={0}>
        {[...value?.warnings ?? [], ...hidden].map((warning) => <p class="warn">{warning}</p>)}
        <dl>{rows.map(([name, text]) => [<dt>{name}</dt>, <dd>{text}</dd>])}</dl>
      </div>
    </section>
  )
}
