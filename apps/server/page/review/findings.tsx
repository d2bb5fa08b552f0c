/** One fact of a review, in the list of facts and at its line. */
import type { Finding, ReviewFacts } from "@mortise/remote/review"
import { groupBy, plural } from "../format.ts"
import { Icon } from "../Icon.tsx"
import { FilePath, Fold } from "../parts.tsx"
import { hrefOf } from "../route.ts"
import { visible } from "../text/visible.ts"

const LABELS = { broken: "Broken", signatures: "Signature", untested: "No test", dependents: "Depends on a change" }

export interface Pin extends Finding {
  readonly kind: keyof typeof LABELS
  readonly callers?: ReviewFacts["broken"]
}

/** By file. */
export const pinsOf = (facts: ReviewFacts): Map<string, Array<Pin>> => {
  const kinds = Object.keys(LABELS) as Array<Pin["kind"]>
  return groupBy(
    kinds.flatMap((kind) => facts[kind].items.map((finding) => ({ ...finding, kind }))),
    ({ file }) => file
  )
}

export const explorerLink = ({ file, line, symbol }: Finding): string =>
  hrefOf(
    line > 0 ? { view: "graph", symbol: symbol ?? `${file}:${line}`, file, line } : { view: "graph", symbol: file }
  )

export const Words = ({ words }: Pick<Finding, "words">) => (
  <>
    {words.map((word, index) => [
      index > 0 && " ",
      typeof word === "string" ? visible(word) : <code>{visible(word.code)}</code>
    ])}
  </>
)

const FEW_FILES = 3

export const Callers = ({ items, total }: ReviewFacts["broken"]) => {
  const files = [...groupBy(items, ({ file }) => file)]
  const list = () => (
    <ul class="caller-files">
      {files.map(([file, calls]) => (
        <li>
          <FilePath path={file} />
          {calls.map((call) => (
            <a href={explorerLink(call)}>
              <Words {...call} />:{call.line}
            </a>
          ))}
        </li>
      ))}
      {total > items.length && <li>and {plural(total - items.length, "more call")}</li>}
    </ul>
  )
  if (total === 0) return <p class="hint">No direct call of it is seen. It may be used in other ways.</p>
  if (files.length > FEW_FILES) return <Fold class="line" summary={`Called in ${plural(total, "place")}`}>{list}</Fold>
  return (
    <>
      <p class="hint">Called in {plural(total, "place")}:</p>
      {list()}
    </>
  )
}

/** `isApart` if its line is not drawn. */
export const PinView = ({ isApart, pin }: { readonly pin: Pin; readonly isApart?: boolean }) => (
  <div class={`pin ${pin.kind}`}>
    <span class="tag">{LABELS[pin.kind]}</span>
    <div>
      <p>
        {isApart && pin.line > 0 && <span class="muted">Line {pin.line}: </span>}
        <Words {...pin} />
      </p>
      {pin.callers && <Callers {...pin.callers} />}
    </div>
    {pin.line > 0 && (
      <a class="explore" href={explorerLink(pin)} aria-label={`Explore line ${pin.line} of ${pin.file}`}>
        <span class="wide-only">Explore</span>
        <Icon name="forward" />
      </a>
    )}
  </div>
)
