/** Reading fields from a server that may send null, nothing or another type for any of them. */
import { Predicate, type Schema } from "effect"

export type Fields = Readonly<Record<string, unknown>>

export const fields = (value: unknown): Fields => (Predicate.isObject(value) ? value : {})
export const list = (value: unknown): ReadonlyArray<Fields> => (Array.isArray(value) ? value.map(fields) : [])
export const string = (value: unknown): string => (typeof value === "string" ? value : "")
export const number = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined)

/** What a reply leaves in the log for later requests. */
export type ChatData = {
  /** The field in which the reasoning arrived, which is where it goes back. */
  readonly reasoningField?: "reasoning" | "reasoning_content"
  readonly reasoningDetails?: ReadonlyArray<Schema.Json>
  /** Gemini's signatures, by call id. */
  readonly extraContent?: Readonly<Record<string, Schema.Json>>
}
