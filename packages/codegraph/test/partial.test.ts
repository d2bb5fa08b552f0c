import { createRequire } from "node:module"
import { it } from "vitest"
import { checkCalls } from "./fixture.ts"

/** Python's syntax, with one namespace for all files, classes that reopen, and a receiver that need not be named. */
const reopening = {
  name: "reopening",
  extensions: [".ro"],
  grammar: { wasm: createRequire(import.meta.url).resolve("tree-sitter-python/tree-sitter-python.wasm") },
  semantics: {
    version: 1,
    hoists: false,
    sharedUnit: "reopening:",
    inheritance: "linearized",
    resolveImport: () => undefined,
    isTest: () => false
  },
  extract(root, b) {
    const typeNamed = (name) => b.add("type", b.member(b.add("namespace", ""), name), [])
    for (const node of root.children) {
      const name = node.get("name").text
      const bases = node.get("superclasses")?.children.map(({ text }) => typeNamed(text)) ?? []
      const type = { kind: "class", name, partial: name, bases, members: [] }
      b.declareIn("", name, b.declaration(type))
      b.symbol(type, { kind: "class", name, node }, () => {
        for (const each of node.get("body").children) {
          const [method, own] = [{ kind: "function" }, each.get("name").text]
          type.members.push([own, b.declaration(method)])
          b.symbol(method, { kind: "method", name: own, node: each }, () => {
            for (const { children: [call] } of each.get("body").children) {
              const callee = call?.get("function")
              if (callee) b.call(b.add("lookup", [typeNamed(name)], callee.text, 0), callee)
            }
          })
        }
      })
    }
  }
}

it("the parts of a class share their members and their bases", () =>
  checkCalls(
    `//- a.ro
class Base:
  def up(): pass
  def two(): pass
class Door(Base):
  def one(): two() # => Door.two
//- b.ro
class Door:
  def two(): one(); up() # => Door.one, Base.up
class Other:
  def three(): one() # => -
`,
    { languages: [reopening] }
  ))
