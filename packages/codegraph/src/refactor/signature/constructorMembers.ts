/** The members of a constructor. Calls reach it by the name of its class, of a class that inherits it, or of none. */
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import type { Place, UnsurePlace } from "../../model/references.ts"
import type { Searchable } from "../../query/references/readFiles.ts"
import { findOccurrences } from "../../query/references/search.ts"
import type { Target } from "../../query/references/target.ts"
import { placeAt, Refused } from "../Draft.ts"
import { type Call, calleeIndex, callWith, type Declaration, type Dialect, type Site, spanOf } from "./Dialect.ts"
import { javaDeclaration } from "./dialects/java.ts"
import { python as pythonDialect, pythonCall } from "./dialects/python.ts"
import { scriptCall, scriptDeclaration } from "./dialects/script.ts"
import { choosesSeed } from "./functionMembers.ts"
import { indexedCalls, type Members, offsetOf, siteOf, withAliases } from "./Members.ts"

/** How a language makes instances. Each `Site` of a class is at its name. */
interface Classes {
  readonly constructorsOf: (type: Site) => Array<Declaration>
  /** The class that extends the one named here. */
  readonly subclassAt: (site: Site) => Site | undefined
  readonly callAt: (site: Site) => Call | undefined
  /** The calls within a class of its own constructor, and of its base's, that do not name the class. */
  readonly unnamedCalls: (type: Site, of: "own" | "base") => Array<Call>
  readonly isHarmless: (site: Site) => boolean
  readonly inherits: (type: Site) => boolean
}

const CLASS = /^((abstract_)?class(_declaration|_definition)?|(enum|record)_declaration)$/

/** The nodes in a class's body that `isWanted` accepts, but for those in another class. */
const within = (type: Site, isWanted: (node: SyntaxNode) => boolean): Array<Site> => {
  const visit = (nodes: ReadonlyArray<SyntaxNode>): Array<Site> => {
    const [node] = nodes
    if (!node || CLASS.test(node.type)) return []
    const inner = node.children.flatMap((child) => visit([child, ...nodes]))
    return isWanted(node) ? [{ ...type, nodes }, ...inner] : inner
  }
  const outer = type.nodes.slice(1)
  return outer[0]?.all("body").flatMap((body) => visit([body, ...outer])) ?? []
}

const atName = (site: Site, index = 0): Site => {
  const nodes = site.nodes.slice(index)
  return { ...site, nodes: [nodes[0]?.get("name") ?? nodes[0] as SyntaxNode, ...nodes] }
}

const classAround = (site: Site, clause: RegExp): Site | undefined => {
  const index = site.nodes.findIndex(({ type }) => CLASS.test(type))
  const inner = site.nodes.slice(1, index)
  const isPlain = inner.every(({ type }) => !/type_arguments|call|keyword_argument/.test(type)) &&
    !site.nodes.slice(0, index).some(({ field }) => field === "subscript")
  return index > 0 && isPlain && inner.some(({ field, type }) => clause.test(field) || clause.test(type)) &&
      !inner.some(({ field }) => field === "body")
    ? atName(site, index)
    : undefined
}

const isDirect = (site: Site, type: Site) =>
  site.nodes.find(({ field }) => field === "body") === type.nodes[1]?.get("body")

const script: Classes = {
  constructorsOf: (type) =>
    within(type, (node) => node.get("name")?.text === "constructor").filter((site) => isDirect(site, type))
      .flatMap((site) => scriptDeclaration(atName(site), site.nodes[0]) ?? []),
  subclassAt: (site) => classAround(site, /^extends_clause$|^class_heritage$/),
  callAt: (site) => scriptCall(site, calleeIndex(site, /^(member|parenthesized)_expression$/)),
  unnamedCalls: (type, of) =>
    within(
      type,
      (
        node
      ) => (of === "base"
        ? node.type === "super" && node.field === "function"
        : node.type === "this" && node.field === "constructor")
    )
      .flatMap((site) => scriptCall(site, 0) ?? []),
  isHarmless: ({ nodes }) =>
    nodes[0]?.type === "type_identifier" || nodes.slice(1, 3).some(({ type }) => type === "implements_clause") ||
    /^(toBeInstanceOf|instanceOf|instanceof|toThrow\w*|throws?|rejects)$/.test(
      nodes[2]?.get("function")?.get("property")?.text ?? ""
    ),
  inherits: () => true
}

const INERT_BASE = /^(\w+\.)*(ABC|Generic|Protocol)\b|=/

const python: Classes = {
  constructorsOf(type) {
    const sites = within(
      type,
      (node) => node.type === "function_definition" && /^__(init|new)__$/.test(node.get("name")?.text ?? "")
    )
    const maker = sites.find(({ nodes }) => nodes[0]?.get("name")?.text === "__new__")
    if (maker) {
      throw new Refused("A __new__ takes the same arguments, and would have to change too.", [
        placeAt(maker.file, offsetOf(maker))
      ])
    }
    return sites.flatMap((site) => pythonDialect.declarationAt(atName(site)) ?? [])
  },
  subclassAt(site) {
    const subclass = classAround(site, /^superclasses$/)
    const earlier = subclass?.nodes[1]?.get("superclasses")?.children.filter(({ end, text }) =>
      end < offsetOf(site) && !INERT_BASE.test(text)
    )
    if (earlier?.length) {
      throw new Refused("Another base comes first here, so it is not known which __init__ runs.", [
        placeAt(site.file, offsetOf(site))
      ])
    }
    return subclass
  },
  callAt(site) {
    let index = calleeIndex(site, /^attribute$/)
    if (site.nodes[index]?.field === "value" && site.nodes[index + 1]?.type === "subscript") index++
    const [callee, parent, outer] = site.nodes.slice(index)
    if (callee?.field === "function") return pythonCall(site, parent)
    return parent?.get("attribute")?.text === "__init__" && parent.field === "function"
      ? pythonCall(site, outer, { passesReceiver: true })
      : undefined
  },
  unnamedCalls(type, of) {
    const callee = of === "base" ? /^super\(.*\)\.__init__$/ : /^(cls|type\(self\)|self\.__class__|self\.__init__)$/
    return within(type, (node) => node.type === "call" && callee.test(node.get("function")?.text ?? "")).flatMap((
      site
    ) => pythonCall(site, site.nodes[0]) ?? [])
  },
  isHarmless: (site) =>
    site.nodes[calleeIndex(site, /^attribute$/)]?.field === "object" ||
    site.nodes.slice(1, 6).some((node) =>
      /^(type|subscript|except_clause|class_pattern)$/.test(node.type) ||
      /(isinstance|issubclass|super|cast|TypeVar|[rR]aises\w*|IsInstance|\.object|setattr|hasattr)$/.test(
        node.get("function")?.text ?? ""
      )
    ),
  inherits: ({ nodes }) =>
    !/@(\w+\.)?(dataclass|define|attr\.s)\b/.test(
      nodes[2]?.type === "decorated_definition" ? nodes[2].text.slice(0, 300) : ""
    )
}

const java: Classes = {
  constructorsOf: (type) =>
    within(type, (node) => node.type === "constructor_declaration").flatMap((site) =>
      javaDeclaration(atName(site), site.nodes[0]) ?? []
    ),
  subclassAt: (site) => classAround(site, /^superclass$/),
  callAt(site) {
    const index = site.nodes.findIndex(({ type }, at) =>
      at > 0 && !/^(generic_type|scoped_type_identifier)$/.test(type)
    )
    const isLast = !/^\s*\./.test(site.file.text.slice(offsetOf(site) + (site.nodes[0]?.text.length ?? 0)).slice(0, 20))
    const list = site.nodes[index - 1]?.field === "type" && isLast ? site.nodes[index]?.get("arguments") : undefined
    return list && callWith(site, list)
  },
  unnamedCalls: (type, of) =>
    within(
      type,
      (node) =>
        (of === "own" && node.type === "enum_constant") ||
        node.get("constructor")?.type === (of === "own" ? "this" : "super")
    )
      .flatMap((site): Array<Call> => {
        const [node] = site.nodes
        const [list, end] = [node?.get("arguments"), node?.get("name")?.end ?? 0]
        if (list) return [callWith(site, list)]
        return node ? [{ ...callWith(site, node), list: spanOf(site, { start: end, end }), args: [] }] : []
      }),
  isHarmless: ({ nodes }) => !nodes.slice(1, 3).some((node) => node.type === "method_reference" && node.has("new")),
  inherits: () => false
}

const CLASSES: Readonly<Record<string, Classes>> = { typescript: script, python, java }

/** `named` is the constructor, if one was named and not its class. */
export const constructorMembers = async (
  codebase: Searchable,
  dialect: Dialect,
  target: Target,
  named: { readonly line: number } | undefined
): Promise<Members> => {
  const classes = CLASSES[dialect.language]
  const findings = await findOccurrences(codebase, target, { byChoice: true })
  const type = siteOf(findings.seed)
  const all = classes?.constructorsOf(type) ?? []
  const lineOf = ({ site }: Declaration) => placeAt(site.file, offsetOf(site)).line
  const isChosen = dialect.language === "java"
  const seed = isChosen ? all.find((each) => (named ? lineOf(each) === named.line : all.length === 1)) : all.at(-1)
  if (!classes || !seed) {
    const places = all.map(({ site }) => placeAt(site.file, offsetOf(site)))
    throw new Refused(
      all.length > 0
        ? "Name one of its constructors, as path:line."
        : `${target.name} is no function, and has no constructor of its own.`,
      places
    )
  }
  const [family, overloads] = isChosen ? [[seed], all.filter((each) => each !== seed)] : [all, []]
  const [calls, values, unsure]: [Array<Call>, Array<Site>, Array<UnsurePlace>] = [[], [], []]
  const frozen: Array<Place> = []

  const gather = async (holder: Site, found: typeof findings) => {
    calls.push(...classes.unnamedCalls(holder, "own"))
    const mentions = await withAliases(codebase, found)
    frozen.push(...mentions.frozen)
    unsure.push(
      ...mentions.unsure.filter(({ code }) =>
        new RegExp(`${found.name.replaceAll("$", "")}(<.*>)?\\(`).test(code) || !code.includes(found.name)
      )
    )
    for (const occurrence of mentions.occurrences.filter(({ symbol }) => !symbol)) {
      const site = siteOf(occurrence)
      const [call, subclass] = [classes.callAt(site), classes.subclassAt(site)]
      if (call) calls.push(call)
      else if (subclass && !site.nodes.some((node) => node.type === "implements_clause")) await descend(subclass)
      else if (!classes.isHarmless(site) && !dialect.isHarmless(site)) values.push(site)
    }
  }
  const descend = async (subclass: Site) => {
    const own = classes.constructorsOf(subclass)
    calls.push(...classes.unnamedCalls(subclass, "base"))
    const isImplicit = ({ node }: Declaration) => !node.get("body")?.ofType("explicit_constructor_invocation")
    if (
      isChosen && seed.parameters.every(({ kind }) => kind === "rest") && (own.length === 0 || own.some(isImplicit))
    ) {
      throw new Refused("A subclass calls this constructor without saying so. Write its super() first.", [
        placeAt(subclass.file, offsetOf(subclass))
      ])
    }
    const [name] = subclass.nodes
    if (own.length > 0 || !classes.inherits(subclass) || !name) return
    if (name.type.endsWith("identifier")) {
      await gather(
        subclass,
        await findOccurrences(
          codebase,
          { path: subclass.file.path, name: name.text, at: name.start },
          { byChoice: true }
        )
      )
    } else values.push(subclass)
  }
  await gather(type, findings)
  const docs = findings.confirmed.filter(({ isDoc }) => isDoc)
  if (!isChosen) return { seed, family, overloads, calls, values, unsure, frozen, docs }

  const keyOf = (declaration: Declaration) =>
    findings.confirmed.find(({ file, spot }) =>
      file.path === type.file.path && spot.start === offsetOf(declaration.site)
    )?.symbol?.key ?? 0
  const linesOf = async (some: ReadonlyArray<Declaration>) =>
    new Set((await indexedCalls(codebase, some.map(keyOf))).map(([path, line]) => `${path}:${line}`))
  const [ours, theirs] = [await linesOf(family), await linesOf(overloads)]
  const isOurs = (call: Call) => {
    const at = `${call.site.file.path}:${placeAt(call.site.file, offsetOf(call.site)).line}`
    return choosesSeed(call, seed, overloads, [...ours.has(at) ? [true] : [], ...theirs.has(at) ? [false] : []])
  }
  return { seed, family, overloads, calls: calls.filter(isOurs), values, unsure, frozen, docs }
}
