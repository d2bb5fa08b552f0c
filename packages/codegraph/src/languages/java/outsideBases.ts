/** Whether a method may override one of a base from outside the project, which Java does not make it say. */
import { enclosing, type Spot } from "../../facts/Spot.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { type Circumstances, OVERRIDES_OUTSIDE, wordSet } from "../Naming.ts"
import { hasOwnOriginal, isMarked } from "./overloads.ts"
import { COMMON_METHODS } from "./prelude.ts"

/** Types of the platform, with all the methods that a subtype could override besides those of `Object`. */
const KNOWN_BASES = new Map(
  Object.entries({
    "Object Serializable Cloneable RandomAccess": "",
    "AutoCloseable Closeable": "close",
    "Comparable": "compareTo",
    "Runnable": "run",
    "Callable": "call",
    "Supplier": "get",
    "Iterable": "iterator forEach spliterator",
    "Enum": "name ordinal compareTo getDeclaringClass",
    [
      `Throwable Error Exception RuntimeException IOException UncheckedIOException IllegalArgumentException
      IllegalStateException UnsupportedOperationException`
    ]: `getMessage getLocalizedMessage getCause initCause fillInStackTrace printStackTrace getStackTrace setStackTrace`
  }).flatMap(([types, methods]) => Array.from(wordSet(types), (type) => [type, wordSet(methods)] as const))
)

const MAY_OVERRIDE = "may override or implement a member that is declared outside the project"

/** Editors mark the methods of `Object` by themselves, so those show no habit. */
const marksOverrides = (body: SyntaxNode | undefined) =>
  body?.children.some((each) => isMarked(each) && !/^(equals|hashCode|toString)$/.test(each.get("name")?.text ?? ""))

export const overrideObjection = (
  spot: Spot,
  { family, isUsed, newName, outsideBases, overridesOwn }: Circumstances
): string | undefined => {
  const { name, nodes: [, method, body] } = spot
  const modifiers = method?.ofType("modifiers")
  if (modifiers?.has("private") || modifiers?.has("static")) return undefined
  const overridesOnlyOwn = overridesOwn && (outsideBases.length === 0 || hasOwnOriginal(spot, family))
  if (isMarked(method) && !overridesOnlyOwn) return OVERRIDES_OUTSIDE
  const isInInterface = body?.type === "interface_body"
  if (!isInInterface && !modifiers?.has("public") && !modifiers?.has("protected")) return undefined

  const baseWith = (wanted: string) => outsideBases.find((base) => KNOWN_BASES.get(base)?.has(wanted))
  if (baseWith(name) !== undefined) return OVERRIDES_OUTSIDE
  if (baseWith(newName) !== undefined) return `would override ${newName} of ${baseWith(newName)}`
  if (overridesOwn || outsideBases.every((base) => KNOWN_BASES.has(base))) return undefined

  const extended = enclosing(spot, /^interface_declaration$/)?.ofType("extends_interfaces")?.text ?? ""
  if (isInInterface && extended.includes("Repository<")) {
    return /@Query/.test(modifiers?.text ?? "") ? undefined : "is a query that Spring derives from its name"
  }
  if (COMMON_METHODS.has(name) || /^on[A-Z]/.test(name)) return MAY_OVERRIDE
  // An annotation, as on a test or a route, tells why no code calls a method.
  if (!isUsed && !modifiers?.text.includes("@")) return MAY_OVERRIDE
  if (!isInInterface) return marksOverrides(body) ? undefined : `${MAY_OVERRIDE}, as its class marks no override`
  // An interface seldom repeats its base's methods, but it often adds overloads to them.
  const overloads = body.children.filter((each) => each.get("name")?.text === name)
  return overloads.length > 1 ? "may share its name with methods of a base from outside the project" : undefined
}
