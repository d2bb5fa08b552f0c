/** Java's rules for references and renames. */
import { enclosing, escapePattern, type Spot } from "../../facts/Spot.ts"
import { folderOf, joinPath, nameOf } from "../../model/paths.ts"
import { type Naming, wordSet } from "../Naming.ts"
import { exposure } from "./exposure.ts"
import { overrideObjection } from "./outsideBases.ts"

/** The platform looks for these in any class. */
const PLATFORM = wordSet(`equals hashCode toString clone finalize getClass notify notifyAll wait main serialVersionUID
  readObject writeObject readResolve writeReplace readObjectNoData`)

const modifiersOf = (spot: Spot) => enclosing(spot, /_declaration$/)?.ofType("modifiers")

const capitalized = (name: string) => name.charAt(0).toUpperCase() + name.slice(1)

export const naming: Naming = {
  identifier: /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  keywords: wordSet(
    `_ abstract assert boolean break byte case catch char class const continue default do double else enum
    extends false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true try var
    void volatile while yield`
  ),
  forbidsShadowing: true,
  isVisible: (spot, path, from) => path === from || !modifiersOf(spot)?.has("private"),
  // Templates and other languages of the platform read `getSize()` as `size`.
  derivedName(name) {
    const part = /^(?:get|set|is)(\p{Lu}.*)/u.exec(name)?.[1]?.replace(/^./, (first) => first.toLowerCase())
    return part === undefined
      ? undefined
      : { part, pattern: new RegExp(String.raw`(?<=\.)${escapePattern(part)}\b`, "g") }
  },
  pathAfter: ({ name, nodes }, path, newName) =>
    nodes[2]?.type === "program" && nameOf(path) === `${name}.java`
      ? joinPath(folderOf(path), `${newName}.java`)
      : undefined,
  exposure,
  objection(spot, circumstances) {
    const { newName, userTexts } = circumstances
    const { name, nodes: [, parent, outer], source } = spot
    const imported = new RegExp(String.raw`^\s*import\s+[\w.]+\.${escapePattern(newName)}\s*;`, "m")
    const isType = /^(class|record|enum|interface|annotation_type)_declaration$/.test(parent?.type ?? "")
    if (isType && userTexts.some((text) => imported.test(text))) return `would clash with the imported ${newName}`
    const modifiers = modifiersOf(spot)
    const isField = outer?.type === "field_declaration"
    if (parent?.type === "annotation_type_element_declaration" && name === "value") {
      return "is given with no name where it stands alone"
    }
    if (isField && /^import lombok\.(\*|Data|Value|Getter|Setter|Builder|With|experimental)/m.test(source.text)) {
      return `gets accessors such as get${capitalized(name)} from Lombok, whose uses cannot be followed`
    }
    if (parent?.type !== "method_declaration") {
      return name === "serialVersionUID" ? "is a name that Java itself looks for" : undefined
    }
    if (PLATFORM.has(name)) return "is a name that Java itself looks for"
    if (PLATFORM.has(newName)) return `would be ${newName}, a name that Java itself looks for`
    if (modifiers?.has("native")) return "is native, and so is bound by its name"
    return overrideObjection(spot, circumstances)
  }
}
