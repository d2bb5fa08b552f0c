import { plural } from "../format.ts"
import { visible } from "../text/visible.ts"

const MAX_NAMED = 3

/** Keeps "no callers" from being taken for "unused". */
export const Unindexed = (
  { files, what = "calls" }: { readonly files: ReadonlyArray<string>; readonly what?: string }
) => {
  if (files.length === 0) return null
  const rest = files.length > MAX_NAMED ? ` and ${plural(files.length - MAX_NAMED, "other file")}` : ""
  return (
    <p class="warn verbatim">
      There may be more: {what} in {visible(files.slice(0, MAX_NAMED).join(", "))}
      {rest} are not indexed.
    </p>
  )
}
