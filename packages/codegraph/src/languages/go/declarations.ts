/** Go's top level: the package, its imports, functions, methods and variables. */
import { OPENED, SELF_NAMED } from "../../facts/bindings.ts"
import { type Declaration, NOTHING, UNKNOWN } from "../../facts/Facts.ts"
import type { FactsBuilder } from "../../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { folderOf, nameOf } from "../../model/paths.ts"
import { declareType, specsOf, valuesOf, walk } from "./bodies.ts"
import { readNames, readParameters } from "./spots.ts"
import { arityOf, declareTypeParameters, parametersOf, typeOf, withSignature } from "./types.ts"

export const extractGo = (root: SyntaxNode, b: FactsBuilder): void => {
  const name = root.ofType("package_clause")?.children[0]?.text
  if (name !== undefined && !b.path.startsWith("/")) b.unit = `${folderOf(b.path)}:${name}`
  b.variant = variantOf(b.path, root.source.text.slice(0, root.ofType("package_clause")?.start ?? 0))
  // Imports belong to the file, and everything else to the package.
  b.scopes.within("block", () => {
    const imports = root.children.filter(({ type }) => type === "import_declaration")
    for (const node of imports) declare(b, node)
    if (b.names) readNames(b, { source: root.source, start: 0, end: Infinity })
    for (const node of root.children) if (node.type !== "import_declaration") declare(b, node)
  })
}

const OTHER_SYSTEMS =
  "aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|nacl|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|arm|arm64|loong64|mips\\w*|ppc64\\w*|riscv64|s390x|wasm"
const OTHER_FILE = new RegExp(`_(${OTHER_SYSTEMS})(_amd64)?(_test)?\\.go$`)
const USUAL_TAG = /^(linux|unix|amd64|gc|go1\.\d+)$/

/** Empty for a file that is built on 64-bit Linux. Brackets in a constraint are ignored, which is right for nearly all. */
const variantOf = (path: string, header: string): string => {
  const constraint = /^\/\/go:build (.*)/m.exec(header)?.[1]?.trim() ?? ""
  const holds = constraint === "" ||
    constraint.split("||").some((part) =>
      part.split("&&").every((tag) => USUAL_TAG.test(tag.replace(/[\s()!]/g, "")) !== tag.includes("!"))
    )
  return OTHER_FILE.exec(nameOf(path))?.[1] ?? (holds ? "" : constraint)
}

const declare = (b: FactsBuilder, node: SyntaxNode): void => {
  switch (node.type) {
    case "import_declaration":
      return specsOf(node).forEach((spec) => declareImport(b, spec))
    case "function_declaration":
    case "method_declaration":
      return declareFunction(b, node)
    case "type_declaration":
      return node.children.forEach((spec) => declareType(b, spec, "top"))
    case "var_declaration":
    case "const_declaration":
      return declareVariables(b, node)
    case "ERROR":
      return node.children.forEach((child) => declare(b, child))
    default:
      walk(b, node)
  }
}

const declareImport = (b: FactsBuilder, spec: SyntaxNode) => {
  const path = spec.get("path")?.text.slice(1, -1) ?? ""
  const [module, alias] = [b.add("module", path), spec.get("name")?.text]
  if (alias === ".") return b.scopes.declare(OPENED, module, "top")
  // A package is usually named after its folder. If not, its own files tell, once they are known.
  b.scopes.declare(alias ?? nameOf(path.replace(/[/.]v\d+$/, "")), module)
  if (alias === undefined) b.scopes.declare(SELF_NAMED, module, "top")
}

const declareFunction = (b: FactsBuilder, node: SyntaxNode) => {
  const [name, body, receiver] = [node.get("name"), node.get("body"), node.get("receiver")]
  if (!name) return void walk(b, node)
  const [, owner, typeArguments] =
    /([\p{L}\p{N}_]+)\s*(?:\[([^]*)\])?[\s)]*$/u.exec(receiver?.children[0]?.get("type")?.text ?? "") ?? []
  const declaration: Declaration = { kind: "function" }
  b.scopes.declare(owner === undefined ? name.text : `${owner}.${name.text}`, b.declaration(declaration), "top")
  const kind = owner === undefined ? "function" : "method"
  b.symbol(
    declaration,
    { kind, name: name.text, node, at: name, body, owner, arity: arityOf(node) },
    () =>
      b.scopes.within("function", () => {
        // A method names its type's parameters anew, by position.
        typeArguments?.split(",").forEach((each, index) =>
          b.scopes.declare(each.trim(), b.member(b.scopes.use(owner ?? ""), `<${index}>`))
        )
        declareTypeParameters(b, declaration, node)
        const [self] = parametersOf(b, receiver)
        withSignature(b, declaration, node, true)
        if (self?.name !== undefined) b.scopes.declare(self.name, self.type)
        if (b.names) readParameters(b, receiver)
        if (body && b.withBodies) walk(b, body)
      })
  )
}

const declareVariables = (b: FactsBuilder, node: SyntaxNode) => {
  // In a list of constants, one with no value repeats the one before.
  let previous = UNKNOWN
  for (const spec of specsOf(node)) {
    const [names, type, given] = [spec.all("name"), spec.get("type"), spec.get("value")]
    let values: ReadonlyArray<number> | undefined
    for (const [index, name] of names.entries()) {
      const variable: Declaration = { kind: "variable" }
      const evaluate = () => {
        values ??= given ? valuesOf(b, given, names.length) : []
      }
      const mentionsFrom = b.mentionCount
      const declared = type && typeOf(b, type)
      if (name.text === "_") evaluate()
      else b.symbol(variable, { kind: "variable", name: name.text, node: spec, at: name, mentionsFrom }, evaluate)
      if (declared !== undefined) b.names?.flow(values?.[index] ?? NOTHING, declared)
      variable.value = declared ?? values?.[index] ?? previous
      previous = variable.value
      if (name.text !== "_") b.scopes.declare(name.text, b.declaration(variable), "top")
    }
  }
}
