/** Loads all that is shown of a symbol. Its calls, its references and the source are always of one state of the files. */
import type { Calls, References } from "@mortise/codegraph"
import type * as E from "@mortise/remote/explorer"
import { useRef } from "preact/hooks"
import { api } from "../api.ts"
import { type FromFiles, useFromFiles } from "../files.ts"

export type Focused = typeof E.Focus.Type
export type SourceFile = NonNullable<Focused["source"]>

export interface Graph {
  readonly callers: Calls
  readonly callees: Calls
  readonly references?: References
}

export const useFocus = (symbol: string, file: string | undefined, references: boolean): FromFiles<Focused> => {
  const last = useRef<{ readonly key: string; readonly file: string | undefined; readonly answer: Focused }>(undefined)
  const key = `${references} ${symbol}`
  return useFromFiles(async (signal) => {
    // References can take seconds, and a look at another file has no need of new ones.
    const before = last.current?.key === key && last.current.file !== file ? last.current.answer : undefined
    const question = {
      symbol,
      references: String(references),
      ...file !== undefined && { file },
      ...before && { known: before.revision }
    }
    const fresh = await api.focus(question, signal)
    const answer = fresh.revision === before?.revision ? { ...before, ...fresh } : fresh
    if (!signal.aborted) last.current = { key, file, answer }
    return answer
  }, [key, file])
}
