/** One of a session's settings that has a few values, each with a hint. */
import { Icon } from "../../Icon.tsx"

export const ChoiceMenu = <Value extends string>({ hints, isDisabled, label, onChoose, prefix = "", value }: {
  readonly label: string
  /** It stands before each value. */
  readonly prefix?: string
  readonly hints: Readonly<Record<Value, string>>
  readonly value: Value
  readonly isDisabled: boolean
  readonly onChoose: (value: Value) => void
}) => (
  <span class="choice">
    <select
      aria-label={label}
      title={`${label}: ${hints[value]}`}
      value={value}
      disabled={isDisabled}
      onChange={(event) => onChoose(event.currentTarget.value as Value)}
    >
      {Object.entries<string>(hints).map(([name, hint]) => (
        <option key={name} value={name} title={hint}>{prefix}{name}</option>
      ))}
    </select>
    <Icon name="forward" />
  </span>
)
