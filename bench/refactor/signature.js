/**
 * Changes of signature: an addition, a reordering and a removal in turn. Functions, methods and constructors are drawn
 * evenly from those outside the tests whose name the code has at least twice. As for renames, a declaration that says
 * that it overrides another is not drawn. Outside Go and Java, nor is a function that the graph knows to be used as a
 * value, since editing its calls cannot change it; nor a local one, of which it does not know that; nor a Python function
 * with a decorator that may call it.
 *
 * - An addition puts a number at a random place among the required parameters.
 * - A reordering swaps two neighbouring required parameters.
 * - A removal takes a parameter of a function with a body that no declaration of that name uses. Every other one is a parameter that the code came
 *   with, while there are any, and the rest are those of earlier additions.
 */
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { isOverride } from "./rename.js"

/** @type {Record<string, { type?: string }>} */
const ADDED = {
  typescript: { type: "number" },
  go: { type: "int" },
  java: { type: "int" },
  rust: { type: "u8" },
  python: { type: "int" }
}

/** A first parameter that stands for the receiver, and has no position. Go writes its receiver apart. @type {Record<string, RegExp>} */
const RECEIVER = {
  typescript: /^this\b/,
  java: /\bthis$/,
  rust: /^(&('\w+ )?)?(mut )?self\b/,
  python: /^_*(self|cls)\b/
}

/**
 * The texts of a declaration's parameters, and all that follows them.
 * @param {string} source @param {import("@mortise/codegraph").GraphSymbol} symbol @param {string} language
 */
const parametersIn = (source, { kind, name }, language) => {
  const text = source.replace(/\/\*[^]*?\*\/|\/\/.*|(?<=\s)# .*/g, "").replace(/^func \([^)]*\)/, "")
  const head = new RegExp(`(?<![\\w$@])${name.replaceAll("$", "\\$")}\\s*(<[^(]*>|\\[[^(]*\\])?\\(`).exec(text)
  if (!head) return undefined
  const parameters = [""]
  let depth = 0
  for (const { 0: token, index } of text.slice(head.index + head[0].length).matchAll(/[=-]>|<-|"[^"\n]*"|[^]/g)) {
    if (token === ")" && depth === 0) {
      const all = parameters.map((each) => each.trim())
      const hasReceiver = RECEIVER[language]?.test(all[0] ?? "") && !(language === "python" && kind === "function")
      const own = all.slice(hasReceiver ? 1 : 0)
      return {
        parameters: own.filter((each) => !/^[*/]?$/.test(each)),
        isOpen: own.indexOf("*"),
        rest: text.slice(head.index + head[0].length + index)
      }
    }
    if (token.length === 1 && "([{<".includes(token)) depth++
    if (token.length === 1 && ")]}>".includes(token)) depth--
    if (token === "," && depth === 0) parameters.push("")
    else parameters.push(`${parameters.pop()}${token}`)
  }
  return undefined
}

/** @param {string} parameter @param {string} language */
const nameOf = (parameter, language) =>
  (language === "java" ? /(\w+)\W*$/ : /^(?:(?:mut|public|private|protected|readonly) )*(\w+)/).exec(parameter)?.[1]

/** @type {import("./run.js").Kind} */
export const signature = {
  count: 50,
  languages: Object.keys(ADDED),
  async *draw({ graph, language, random, root, shuffled }) {
    const { items } = await graph.symbols({ limit: Infinity })
    const textOf = (/** @type {string} */ file) => readFileSync(join(root, file), "utf8")
    const words = [...new Set(items.map(({ file }) => file))].flatMap((file) => textOf(file).match(/[\w$]+/g) ?? [])
    const repeated = new Set(words.sort().filter((word, index) => word === words[index + 1]))
    const functions = items.filter(({ kind }) => /^(function|method|constructor)$/.test(kind))
    const ids = functions.filter((symbol) => {
      const isConstructor = symbol.kind === "constructor" || symbol.name === "__init__"
      return !symbol.test && !/#tests?\./.test(symbol.id) && repeated.has(symbol.name) &&
        (isConstructor || !isOverride(symbol, textOf(symbol.file).split("\n")))
    }).map(({ id }) => id)

    const read = async (/** @type {string} */ id) => {
      const { source, symbol } = await graph.node(id, { limit: Infinity, refresh: false })
      const found = parametersIn(source, symbol, language)
      const optional = found?.parameters.findIndex((each) => /^\*|\.\.\.|\?:|=(?!>)/.test(each)) ?? 0
      const required = Math.min(
        ...[optional, found?.isOpen ?? -1, found?.parameters.length ?? 0].filter((each) => each >= 0)
      )
      return found && { ...found, symbol, required, kept: found.parameters.map((_, index) => `${index + 1}`) }
    }
    const isUnused = (/** @type {Awaited<ReturnType<typeof read>>} */ found, /** @type {number} */ index) => {
      const parameter = found?.parameters[index] ?? ""
      const name = /^(public|private|protected|readonly) /.test(parameter) ? undefined : nameOf(parameter, language)
      return !parameter ||
        (name !== undefined &&
          !`${found?.rest} ${found?.parameters.toSpliced(index, 1).join()}`.split(/\W+/).includes(name))
    }

    /** @type {Array<string>} */
    const extended = []
    /** @type {Record<string, (id: string) => Promise<Array<import("@mortise/codegraph").ParameterEntry> | undefined>>} */
    const changes = {
      async add(id) {
        const found = await read(id)
        const added = { name: "_extra", value: "7", ...ADDED[language] }
        return found && !found.parameters.join().includes(added.name)
          ? /** @type {Array<import("@mortise/codegraph").ParameterEntry>} */ (found.kept).toSpliced(
            Math.floor(random() * (found.required + 1)),
            0,
            added
          )
          : undefined
      },
      async reorder(id) {
        const found = await read(id)
        if (!found || found.required < 2) return undefined
        const at = Math.floor(random() * (found.required - 1))
        return found.kept.toSpliced(at, 2, `${at + 2}`, `${at + 1}`)
      },
      async remove(id) {
        const found = await read(id)
        const index = found?.parameters.findIndex((_, at) => isUnused(found, at)) ?? -1
        if (!found || index === -1 || (!extended.includes(id) && !/[{:][^]*[}\n]/.test(found.rest))) return undefined
        for (const other of functions.filter(({ name }) => name === found.symbol.name)) {
          if (!extended.includes(id) && !isUnused(await read(other.id), index)) return undefined
        }
        return found.kept.toSpliced(index, 1)
      }
    }

    const queues = { add: shuffled(ids), reorder: shuffled(ids), remove: shuffled(ids) }
    for (let turn = 0;; turn++) {
      const kind = /** @type {const} */ (["add", "reorder", "remove"])[turn % 3] ?? "add"
      await graph.refresh()
      const queue = queues[kind]
      const next = () => (kind === "remove" && (turn % 2 === 1 || queue.length === 0)
        ? extended.at(Math.floor(random() * extended.length))
        : queue.pop())
      for (let id = next(), tries = 0; id !== undefined && tries < 5000; id = next(), tries++) {
        const parameters = await changes[kind]?.(id)
        if (!parameters) {
          continue
        }
        const { source, symbol } = await graph.node(id, { refresh: false })
        const isLocal = functions.some((outer) => id.startsWith(`${outer.id}.`))
        const isDecorated = language === "python" &&
          /^\s*@(?!(t\.)?(static|class|abstract|overload))/m.test(source.split(`def ${symbol.name}`)[0] ?? "")
        if (isLocal || isDecorated) continue
        if (!/^(go|java)$/.test(language) && (await graph.mentions(id, { refresh: false })).total > 0) continue
        const plan = await graph.changeSignature(id, parameters)
        if (kind === "add" && plan.status === "ready") extended.push(id)
        yield { label: `${kind} ${id}`, words: id.split(/[#.~]/).slice(-2), plan }
        break
      }
    }
  }
}
