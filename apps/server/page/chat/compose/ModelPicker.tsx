/** The models that the server reaches. Its providers are asked only when this opens. */
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { api } from "../../api.ts"
import { isFleet } from "../../fleet/isFleet.ts"
import { tokens } from "../../format.ts"
import { useAction, useLoad } from "../../hooks.ts"
import { IconButton } from "../../Icon.tsx"
import { focus, Problem, Waiting } from "../../parts.tsx"
import { Menu, type Option, useMenu } from "./Menu.tsx"

const price = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumSignificantDigits: 3 })

export const ModelPicker = ({ current, onChoose, onClose }: {
  readonly current: string | undefined
  readonly onChoose: (model: string) => Promise<void>
  readonly onClose: () => void
}) => {
  const input = useRef<HTMLInputElement>(null)
  const [typed, setTyped] = useState("")
  const { error, isLoading, value } = useLoad(api.models, [])
  const { once, problem } = useAction()
  const wanted = typed.trim()
  const words = wanted.toLowerCase().split(/\s+/)
  const listed = (value?.items ?? []).filter(({ id }) => words.every((word) => id.toLowerCase().includes(word)))
    .sort((a, b) => Number(b.id === wanted) - Number(a.id === wanted))
    .map((model): Option => ({
      label: model.id,
      detail: [
        model.id === current && "in use",
        model.contextWindow && tokens.format(model.contextWindow),
        model.price && `${price.format(model.price.input)} in, ${price.format(model.price.output)} out`
      ].filter(Boolean).join(" · ")
    }))
  // A provider may take names that it does not list.
  const isAnother = /^\S+\/\S+$/.test(wanted) && listed[0]?.label !== wanted
  const menu = useMenu([...listed, ...isAnother ? [{ label: wanted, detail: "as typed" }] : []], typed)
  const pick = ({ label }: Option) => void once(() => onChoose(label))

  useLayoutEffect(() => focus(input.current), [])
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || menu.move(event) || event.key !== "Enter") return
    event.preventDefault()
    if (menu.active) pick(menu.active)
  }

  return (
    <section class="models" aria-label="Choose a model" onKeyDown={({ key }) => key === "Escape" && onClose()}>
      <header>
        <input
          ref={input}
          role="combobox"
          aria-label="Find a model"
          aria-expanded={menu.options.length > 0}
          placeholder="Find a model"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          {...menu.aria}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton icon="close" label="Close the models" onClick={onClose} />
      </header>
      <Menu label="Models" menu={menu} onPick={pick} />
      {isLoading && <Waiting>Asking the providers</Waiting>}
      {value && value.total > 0 && menu.options.length === 0 && (
        <p class="hint" role="status">No model has that name.</p>
      )}
      {value?.total === 0 && value.failures.length === 0 && (
        <p class="hint" role="status">
          {isFleet
            ? "The worker has no key for any provider. Ask an admin."
            : "The server has no key for any provider. Run “mortise” in a terminal to set one up, then restart the server."}
        </p>
      )}
      {value?.failures.map(({ message, provider }) => <p class="hint warn">{provider}: {message}</p>)}
      {listed.length > 0 && value?.items.some((model) => model.price) && (
        <p class="hint">Prices are for a million tokens.</p>
      )}
      {error === undefined ? <Problem {...problem} /> : <Problem message={error} />}
    </section>
  )
}
