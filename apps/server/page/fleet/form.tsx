/** The fields of the forms that start a session or a batch. */
import type { Me } from "@mortise/remote/team"
import { useId } from "preact/hooks"
import { newId } from "../chat/compose/images.ts"
import { useKept } from "../chat/kept.ts"

/**
 * What is typed outlasts a reload. `key` stays the same until it is edited, so a form that is sent again after a lost
 * answer makes nothing twice.
 */
export const useForm = <Values extends object>(name: string, blank: Values) => {
  const [typed, keep] = useKept<Values & { readonly key: string }>(`form.${name}`)
  const values = typed ?? { ...blank, key: "" }
  const bind = <Name extends keyof Values>(field: Name) => ({
    value: values[field],
    onChange: (value: Values[Name]) => keep({ ...values, [field]: value, key: newId() })
  })
  return { values, bind, clear: () => keep(undefined) }
}

export const TextField = ({ hint, isProse = false, label, lines, onChange, ...rest }: {
  readonly label: string
  readonly hint?: string | undefined
  readonly value: string
  readonly onChange: (value: string) => void
  readonly lines?: number
  readonly isProse?: boolean
  readonly required?: boolean
  readonly placeholder?: string
  readonly pattern?: string
  readonly inputMode?: "numeric" | "decimal"
}) => {
  const id = useId()
  const shared = {
    ...rest,
    id,
    spellcheck: isProse,
    autocapitalize: isProse ? "sentences" as const : "off" as const,
    "aria-describedby": hint && `${id}-hint`,
    onInput: ({ currentTarget }: { readonly currentTarget: { readonly value: string } }) =>
      onChange(currentTarget.value)
  }
  return (
    <div class="entry">
      <label for={id}>{label}</label>
      {lines === undefined ? <input {...shared} /> : <textarea {...shared} rows={lines} />}
      {hint && <p class="hint" id={`${id}-hint`}>{hint}</p>}
    </div>
  )
}

export const Tick = ({ label, onChange, value }: {
  readonly label: string
  readonly value: boolean
  readonly onChange: (value: boolean) => void
}) => (
  <label class="tick">
    <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    {label}
  </label>
)

export const mayStart = ({ repositories, role }: Me): boolean =>
  role === "admin" || (role === "member" && repositories.length > 0)

export const allowedWords = ({ repositories, role }: Me): string =>
  role === "admin" ? "" : `You may use those under ${repositories.join(", ")}.`

export const exampleOf = ({ repositories: [prefix = "https://example.com/team"] }: Me): string =>
  `${prefix.replace(/(?<![/:])$/, "/")}app.git`

/** Those that are not blank. */
export const filled = <Name extends string>(texts: Record<Name, string>) =>
  Object.fromEntries(
    Object.entries<string>(texts).map(([name, text]) => [name, text.trim()]).filter(([, text]) => text !== "")
  ) as Partial<Record<Name, string>>
