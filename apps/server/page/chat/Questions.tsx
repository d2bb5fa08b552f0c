/** The form for the agent's questions. Nothing is passed over unless the user presses the button. */
import { useId, useRef } from "preact/hooks"
import type { Answer, Pending } from "../api.ts"
import { useIsViewer } from "../fleet/me.ts"
import { plural } from "../format.ts"
import { useKept } from "./kept.ts"

interface Given {
  readonly labels: ReadonlyArray<string>
  readonly words: string
}

const NOTHING: Given = { labels: [], words: "" }

export const Questions = ({ answer, id, questions }: Pending & {
  readonly type: "question"
  readonly answer: (answer: Answer) => void
}) => {
  const form = useRef<HTMLFormElement>(null)
  const [given = questions.map(() => NOTHING), setGiven] = useKept<ReadonlyArray<Given>>(`answers.${id}`)
  const answers = given.map(({ labels, words }) => [...labels, words.trim()].filter(Boolean))
  const open = answers.flatMap((each, index) => each.length === 0 ? [index] : [])
  const submit = () => answer({ type: "question", answers })

  /** Enter in any field would otherwise submit the form. It leads to the next open question while there is one. */
  const onEnter = (event: KeyboardEvent, index: number) => {
    if (event.key !== "Enter" || event.isComposing) return
    event.preventDefault()
    const next = open.find((other) => other > index) ?? open[0]
    if (next === undefined) submit()
    else if (next !== index) form.current?.querySelectorAll("fieldset")[next]?.querySelector("input")?.focus()
  }

  const [passed, isViewer] = [useId(), useIsViewer()]
  return (
    <form class="questions" ref={form} onSubmit={(event) => event.preventDefault()}>
      {questions.map(({ header, multiple, options, question }, index) => {
        const { labels, words } = given[index] ?? NOTHING
        const give = (next: Given) => setGiven(given.with(index, next))
        // Where one answer is wanted, the user's own words and the options replace each other.
        const tick = (label: string, isOn: boolean) => {
          if (!multiple) return give({ labels: [label], words: "" })
          const all = options.map((option) => option.label)
          give({ labels: all.filter((each) => each === label ? isOn : labels.includes(each)), words })
        }
        return (
          <fieldset onKeyDown={(event) => onEnter(event, index)}>
            <legend>
              <span class="tag">{header}</span> {question}
            </legend>
            {options.map(({ description, label }) => (
              <label class="option">
                <input
                  type={multiple ? "checkbox" : "radio"}
                  name={`${index}`}
                  checked={labels.includes(label)}
                  onChange={(event) => tick(label, event.currentTarget.checked)}
                />
                <span>{label}{description && <small>{description}</small>}</span>
              </label>
            ))}
            <input
              aria-label={`Your own answer: ${header}`}
              placeholder="Your own answer"
              autocomplete="off"
              value={words}
              onInput={(event) => give({ labels: multiple ? labels : [], words: event.currentTarget.value })}
            />
          </fieldset>
        )
      })}
      <div class="answers" hidden={isViewer}>
        {/* The second half of a double click would land on the next request. */}
        <button
          type="button"
          class={open.length === 0 ? "primary" : ""}
          aria-describedby={passed}
          onClick={({ detail }) => detail < 2 && submit()}
        >
          Answer
        </button>
        <span class="hint" id={passed}>
          {open.length > 0 && open.length < questions.length &&
            `This passes over ${plural(open.length, "open question")}.`}
        </span>
      </div>
    </form>
  )
}
