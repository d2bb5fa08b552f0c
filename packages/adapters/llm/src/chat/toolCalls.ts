/** Assembles tool calls from fragments, whichever of index, id and name a server leaves out, repeats or reuses. */
import { parseJson } from "@mortise/core"
import { Predicate, Result } from "effect"
import { type Fields, fields, number, shortId, string } from "../wire.ts"

interface OpenCall {
  id: string
  name: string
  arguments: string
  /** Where the arguments have got to, so that they need not be parsed anew for each fragment. */
  readonly scan: { depth: number; inString: boolean; isEscaped: boolean }
  extraContent?: unknown
}

export const makeCallAssembler = () => {
  const calls: Array<OpenCall> = []
  const byIndex = new Map<number | undefined, Array<OpenCall>>()
  const ids = new Set<string>()

  const callFor = (index: number | undefined, id: string, name: string, text: string): OpenCall | undefined => {
    const here = index === undefined ? calls : byIndex.get(index) ?? []
    const latest = here.at(-1)
    const call = id === ""
      ? latest
      : (ids.has(id) ? here.findLast((known) => known.id === id) : undefined) ??
        (latest?.id === "" ? latest : undefined)
    // Some servers make up a new id for each fragment. One with no name carries on the call that is still open.
    if (!call) return name === "" && index !== undefined && latest && !isWhole(latest) ? latest : undefined
    // With neither an id nor an index to tell them apart, a name and new arguments after whole ones begin the next call.
    const beginsAnother = name !== "" && call.name !== "" && (name !== call.name || text.trimStart().startsWith("{")) &&
      isWhole(call)
    return beginsAnother && !(id !== "" && name === call.name && text === call.arguments) ? undefined : call
  }

  const begin = (index: number | undefined): OpenCall => {
    const call = { id: "", name: "", arguments: "", scan: { depth: 0, inString: false, isEscaped: false } }
    calls.push(call)
    const here = byIndex.get(index) ?? []
    here.push(call)
    byIndex.set(index, here)
    return call
  }

  const add = (fragment: Fields) => {
    const { arguments: args, name: givenName } = fields(fragment["function"])
    const [index, id, name] = [number(fragment["index"]), string(fragment["id"]), string(givenName)]
    const text = Predicate.isObject(args) ? JSON.stringify(args) : string(args)
    const call = callFor(index, id, name, text) ?? begin(index)
    call.id ||= id
    ids.add(call.id)
    call.name = name || call.name
    // Some servers send the whole call once more at the end.
    if (text !== call.arguments || !isWhole(call)) extend(call, text)
    call.extraContent ??= fragment["extra_content"]
  }

  /** Each call gets an id of its own here, as its signature is kept under it. */
  const finish = (): ReadonlyArray<OpenCall> => {
    const used = new Set([""])
    return calls.filter((call) => call.name !== "" || call.arguments !== "").map((call) => {
      const id = used.has(call.id) ? shortId() : call.id
      used.add(id)
      return { ...call, id }
    })
  }

  return { add, finish }
}

const extend = (call: OpenCall, text: string) => {
  const { scan } = call
  call.arguments += text
  for (const char of text) {
    if (scan.isEscaped) scan.isEscaped = false
    else if (char === '"') scan.inString = !scan.inString
    else if (scan.inString) scan.isEscaped = char === "\\"
    else scan.depth += Number(char === "{") - Number(char === "}")
  }
}

const isWhole = ({ arguments: text, scan }: OpenCall) =>
  scan.depth === 0 && !scan.inString && text.trimEnd().endsWith("}") && Result.isSuccess(parseJson(text))
