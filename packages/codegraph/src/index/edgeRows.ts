/** From one file's facts to what the index stores of its edges. It runs on any thread. */
import type { FileRecord } from "../resolve/FactSource.ts"
import type { openProject } from "../resolve/Project.ts"
import { resolveFile } from "../resolve/resolveFile.ts"
import { ROWS_PER_FILE } from "./store/schema.ts"

/** The rows of three tables as JSON, and the keys of the questions that were asked. */
export type EdgeRows = Readonly<Record<"calls" | "uses" | "links" | "asked", string>>

export const edgeRowsOf = (project: ReturnType<typeof openProject>, record: FileRecord): EdgeRows => {
  const { file, lookups } = project.begin(record)
  const { calls, links, uses } = resolveFile(lookups, file)
  const json = (rows: ReadonlyArray<unknown>) => JSON.stringify(rows.slice(0, ROWS_PER_FILE))
  const asked = Buffer.from(new Uint32Array(lookups.asked).buffer).toString("base64")
  return { calls: json(calls), uses: json(uses), links: json(links), asked }
}
