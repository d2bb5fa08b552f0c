/** What resolution reads of the index, in memory that threads share. A worker cannot see into the open transaction. */
import { outerLength } from "../facts/stored.ts"
import { addTo } from "../model/groups.ts"
import type { FactSource, FileRecord, Methods } from "../resolve/FactSource.ts"
import type { Extracted } from "./extractFile.ts"

/** It can be sent to another thread. */
export interface Shelf {
  readonly records: ReadonlyMap<string, FileRecord>
  readonly bytes: SharedArrayBuffer
  /** By file id: where its names start, where its facts start, and where they end. */
  readonly places: ReadonlyMap<number, readonly [number, number, number]>
  /** What `Store.allMethods` gives. */
  readonly methods: string
}

/** Only the part that is written to takes memory. */
const MAX_BYTES = 128 * 1024 * 1024
/** Each reader keeps the outer facts that its files depend on. Past this much, that costs each hundreds of megabytes. */
const MAX_OUTER_LENGTH = 32 * 1024 * 1024

export const stockShelf = () => {
  const bytes = new SharedArrayBuffer(MAX_BYTES)
  const buffer = Buffer.from(bytes)
  const places = new Map<number, readonly [number, number, number]>()
  let end = 0
  let outer = 0
  let isFull = false
  return {
    add(id: number, { facts, names }: Extracted): void {
      outer += Math.max(0, outerLength(facts))
      // A UTF-16 unit takes at most three bytes.
      isFull ||= outer > MAX_OUTER_LENGTH || end + 3 * (names.length + facts.length) > MAX_BYTES
      if (isFull) return
      const namesStart = end
      const factsStart = namesStart + buffer.write(names, namesStart)
      end = factsStart + buffer.write(facts, factsStart)
      places.set(id, [namesStart, factsStart, end])
    },
    /** Undefined if the project did not fit. */
    finish: (records: Shelf["records"], methods: string): Shelf | undefined =>
      isFull ? undefined : { records, bytes, places, methods }
  }
}

export const readShelf = ({ bytes, methods, places }: Shelf): FactSource => {
  const buffer = Buffer.from(bytes)
  const text = (id: number, part: number) => {
    const place = places.get(id)
    return place ? buffer.toString("utf8", place[part], place[part + 1]) : ""
  }
  const byName = new Map<string, Array<Methods>>()
  for (const [name, ...found] of JSON.parse(methods) as Array<[string, ...Methods]>) {
    addTo(byName, name, found)
  }
  return {
    contentOf: (id) => text(id, 1),
    boundNames: (ids) => new Map(ids.map((id) => [id, text(id, 0).split("\n")])),
    methodsNamed: (name) => byName.get(name) ?? []
  }
}
