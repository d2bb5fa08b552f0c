/** Python's rules for references and renames. */
import { enclosing, escapePattern, type Spot } from "../../facts/Spot.ts"
import { type Naming, OVERRIDES_OUTSIDE, PLAIN_IDENTIFIER, wordSet } from "../Naming.ts"
import { exposure } from "./exposure.ts"
import { COMMON_METHODS } from "./prelude.ts"

/** The standard library and widely used frameworks call these on a subclass, or read them from it. */
const HOOKS =
  /^(run|default|emit|handle\w*|format\w*|(async)?[sS]etUp\w*|(async)?[tT]earDown\w*|(visit|do|on|clean|validate|perform)_\w+|generic_visit|_missing_|post|patch|delete|head|dispatch|save|clean|validate|create|forward|render|get_(queryset|context_data|object|form\w*|serializer\w*|success_url|absolute_url)|form_(in)?valid|to_(python|representation|internal_value)|add_arguments|ready|convert|model|fields|queryset|template_name|serializer_class|Meta|Config|model_config|\w+Event)$/

/** Bases that call none of a subclass's own methods. */
const INERT =
  /^(\w+\.)*(object|ABC|Generic|Protocol|NamedTuple|TypedDict|\w*Enum|\w*Flag|\w*Exception|\w*Error|\w*Warning)\b/

/** Any object that has these can be given to a library as a file. */
const OF_FILES = wordSet("read readline readlines write writelines flush seek tell truncate")
const ONLY_OF_FILES = wordSet("readable writable seekable readinto read1 isatty fileno")

const classOf = (spot: Spot) => {
  const scope = spot.nodes.slice(2).find(({ type }) => type === "class_definition" || type === "function_definition")
  return scope?.type === "class_definition" ? scope : undefined
}

const basesOf = (spot: Spot) =>
  classOf(spot)?.get("superclasses")?.children.filter(({ type }) => type !== "keyword_argument").map(({ text }) =>
    text
  ) ?? []

/** Whether a method hands its work to the member of its own name in an object that it holds. */
const asksAnother = ({ name, nodes: [, method] }: Spot) =>
  new RegExp(String.raw`\bself\.\w+(\.|,\s*["'])${escapePattern(name)}\b`).test(method?.text ?? "")

const isDunder = (name: string) => /^__\w+__$/.test(name)

export const naming: Naming = {
  identifier: PLAIN_IDENTIFIER,
  keywords: wordSet(`False None True and as assert async await break class continue def del elif else except finally for
    from global if import in is lambda nonlocal not or pass raise return try while with yield`),
  hasUntypedValues: true,
  standardMembers: wordSet(`
    args body content_type day errno filename headers hour message mode month name parent path pattern pid returncode
    status status_code stderr stdin stdout stem suffix text url value year
  `),
  isStructural: (spot) => basesOf(spot).some((base) => /\bProtocol\b/.test(base)),
  // Django's look-ups join fields with two underscores, and a private name has its class's before it.
  derivedName(name) {
    const word = escapePattern(name)
    const source = name.startsWith("__")
      ? String.raw`(?<=\b_[A-Za-z]\w*)${word}\b`
      : String.raw`\b${word}(?=__[a-z])|(?<=[a-z]__)${word}(?=\b|__[a-z])`
    return { part: name, pattern: new RegExp(source, "g"), isInOwnCode: true }
  },
  twinsOf: (path) => [path.endsWith(".pyi") ? path.slice(0, -1) : `${path}i`],
  exposure,
  objection(spot, { isUsed, newName, outsideBases, overridesOwn, path, siblings }) {
    const { name, nodes: [node, parent, outer] } = spot
    if (isDunder(name)) return "is a name that Python itself looks for"
    if (isDunder(newName)) return `would be ${newName}, a name that Python itself looks for`
    const isMember = classOf(spot) !== undefined || node?.field === "attribute"
    if (isMember && newName.startsWith("__") && !name.startsWith("__")) {
      return "would be hidden from all but its own class"
    }
    const isDefinition = node?.field === "name" && parent?.type === "function_definition"
    const decorators = isDefinition
      ? outer?.children.filter(({ type }) => type === "decorator").map(({ text }) => text)
      : []
    if (decorators?.some((text) => /^@(\w+\.)?fixture\b(?![^]*\bname=)/.test(text))) {
      return "is a fixture, which tests ask for by the names of their parameters"
    }
    const asker = enclosing(spot, /^parameters$/) && enclosing(spot, /^function_definition$/)?.get("name")?.text
    if (asker?.startsWith("test") && /test/.test(path) && name !== "self") {
      return "is a test's parameter, which names a fixture"
    }
    const isPublicMethod = isDefinition && classOf(spot) !== undefined && !name.startsWith("_")
    const isWrapper = siblings.has("__getattr__") || siblings.has("__getattribute__")
    if (isPublicMethod && isWrapper && (COMMON_METHODS.has(name) || !isUsed || asksAnother(spot))) {
      return "may stand in for a method of the object that its class wraps"
    }
    if (isPublicMethod && (ONLY_OF_FILES.has(name) || (OF_FILES.has(name) && !isUsed))) {
      return "is a method of files, which code outside the project may call"
    }
    const bases = basesOf(spot)
    if (bases.some((base) => base.endsWith("TypedDict"))) {
      return "is a key of dictionaries, which are written with strings"
    }
    if (!classOf(spot) || outsideBases.length === 0 || overridesOwn || bases.every((base) => INERT.test(base))) {
      return undefined
    }
    if (decorators?.some((text) => /^@(\w+\.)?override$/.test(text))) return OVERRIDES_OUTSIDE
    const isLikely = HOOKS.test(name) ||
      (isDefinition && (COMMON_METHODS.has(name) || (!isUsed && !name.startsWith("test"))))
    return isLikely ? "may override a member that is declared outside the project" : undefined
  }
}
