/** JavaScript values as a debug adapter shows them. No getter is run to do so. */
import type { ToolFailure } from "@mortise/core"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import type { Protocol as Cdp } from "devtools-protocol"
import { Effect } from "effect"

export type Call = <A = unknown>(method: string, params?: object) => Effect.Effect<A, ToolFailure>

type Remote = Cdp.Runtime.RemoteObject

const COMMON_JS = ["exports", "require", "module", "__filename", "__dirname", "this"]
const MAX_PREVIEWED = 20
const SLICE =
  "function (start, count) { const part = {}; for (let i = start; i < start + count; i++) part[i] = this[i]; return part }"

export const makeValues = (call: Call) => {
  const objects = new Map<number, { readonly objectId: string; readonly self: Remote | undefined }>()
  let lastReference = 0

  /** `self` is for a function's scope, which does not hold its `this`. */
  const refer = (objectId: string | undefined, self?: Remote) => {
    if (objectId !== undefined) objects.set(++lastReference, { objectId, self })
    return objectId === undefined ? 0 : lastReference
  }
  const variable = (name: string, value: Remote | undefined, isGetter = false): Dap.Variable => ({
    name,
    value: value ? show(value) : isGetter ? "(getter)" : "(no value)",
    variablesReference: value?.type === "object" ? refer(value.objectId) : 0,
    ...(/array/.test(value?.subtype ?? "") &&
      { indexedVariables: Number(/\((\d+)\)$/.exec(value?.description ?? "")?.[1] ?? 0) })
  })
  const propertiesOf = (objectId: string | undefined) =>
    call<Cdp.Runtime.GetPropertiesResponse>("Runtime.getProperties", {
      objectId,
      ownProperties: true,
      generatePreview: true
    })

  const partsOf = Effect.fnUntraced(function*({ count, filter, start, variablesReference }: Dap.VariablesArguments) {
    const { objectId, self } = objects.get(variablesReference) ?? {}
    const slice = filter && (yield* call<Cdp.Runtime.CallFunctionOnResponse>("Runtime.callFunctionOn", {
      objectId,
      functionDeclaration: SLICE,
      arguments: [{ value: start }, { value: count }]
    }))
    const { internalProperties = [], privateProperties = [], result } = yield* propertiesOf(
      slice?.result.objectId ?? objectId
    )
    const hidden = ["[[Prototype]]", ...result.some(({ name }) => name === "__dirname") ? COMMON_JS : []]
    const own = self?.objectId !== undefined && self.className !== "global" ? [{ name: "this", value: self }] : []
    return [...own, ...result, ...privateProperties, ...internalProperties].filter(({ name }) => !hidden.includes(name))
      .map((it) => variable(it.name, it.value, "get" in it))
  })

  return { refer, variable, partsOf, forget: () => objects.clear() }
}

export const show = ({ description, preview, subtype, type, value }: Remote): string =>
  type === "string"
    ? JSON.stringify(value)
    : type === "function"
    ? description?.replace(/\s*(\{|\n)[^]*/, " …") ?? type
    : preview && !["error", "date", "regexp"].includes(subtype ?? "")
    ? showPreview(preview)
    : description ?? String(value)

const showPreview = (
  { description = "", entries, overflow, properties, subtype, type }: Cdp.Runtime.ObjectPreview
): string => {
  if (type !== "object" || subtype === "null") return type === "string" ? JSON.stringify(description) : description
  const isList = /array/.test(subtype ?? "")
  const parts = entries?.map(({ key, value }) => `${key ? `${showPreview(key)} => ` : ""}${showPreview(value)}`) ??
    properties.filter(({ name }) => !isList || /^\d+$/.test(name)).map(({ name, type: kind, value }) =>
      `${isList ? "" : `${name}: `}${kind === "string" ? JSON.stringify(value) : value || kind}`
    )
  const body = [...parts.slice(0, MAX_PREVIEWED), ...overflow || parts.length > MAX_PREVIEWED ? ["…"] : []].join(", ")
  return `${description === "Object" ? "" : `${description} `}${isList ? `[${body}]` : `{${body}}`}`
}
