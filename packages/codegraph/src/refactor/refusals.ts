/** What stands in the way of any refactor. */
import { GENERATED } from "../index/extractFile.ts"
import { VENDORED } from "../model/asides.ts"
import { count } from "../model/count.ts"
import type { Place, UnsurePlace } from "../model/references.ts"
import type { FileText } from "../query/references/readFiles.ts"
import { type Refusal, refusal } from "./Plan.ts"

/** Code that may use the name, and that would then stop compiling or that could not be read at all. */
export const refuseUnsure = (name: string, unsure: ReadonlyArray<UnsurePlace>): Refusal | undefined => {
  const places = unsure.filter(({ reason }) => reason === "unresolved" || reason === "unread")
  if (places.length === 0) return undefined
  const hint = places.some(({ reason }) => reason === "unresolved") ? " Writing out the types there may settle it." : ""
  return refusal(
    `The graph cannot tell whether ${count(places.length, "place")} in code mean${
      places.length === 1 ? "s" : ""
    } this ${name}.${hint}`,
    places
  )
}

export const refuseProbable = (name: string, probable: ReadonlyArray<Place>): Refusal | undefined => {
  const reason = `Untyped code probably means this ${name}, but may mean another. Write out the types here first:`
  return probable.length > 0 ? refusal(reason, probable) : undefined
}

/** A change to a generated or a vendored file would not last. */
export const refuseUnchangeable = (files: ReadonlyArray<Pick<FileText, "path" | "source">>): Refusal | undefined => {
  for (const { path, source } of files) {
    const header = /^(\s*(\/\/.*|#.*|\/\*[^]*?\*\/|"""[^]*?"""))*/.exec(source.text.slice(0, 3000))?.[0] ?? ""
    if (GENERATED.test(header)) {
      return refusal(`It would change ${path}, which is generated. Change what that is made from.`)
    }
    const isVendored = path.replace(/(^|\/)(src|app)\/.*/, "").split("/").slice(0, -1).some((folder) =>
      VENDORED.includes(folder)
    )
    if (isVendored) return refusal(`It would change ${path}, which is vendored.`)
  }
  return undefined
}
