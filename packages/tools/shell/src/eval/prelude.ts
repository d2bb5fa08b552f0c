/**
 * Runs inside QuickJS, from its source text, so it may use nothing of this module. It defines `console` and `files`,
 * and returns the function that shows a value. `print` returns false once it has had enough.
 */
export const prelude = (print: (json: string) => boolean, files: string, maxLength: number) => {
  const { parse, stringify } = JSON
  /** Characters that the value being shown may still take. */
  let room = 0

  const inspect = (value: unknown, parents: Array<unknown>): string => {
    if (typeof value !== "object" || value === null) {
      const text = primitive(value)
      room -= text.length
      return text
    }
    if (parents.includes(value)) return "[Circular]"
    if (parents.length > 20) return "[…]"
    const inner = (item: unknown) => inspect(item, [...parents, value])
    const list = <A>(open: string, items: Iterable<A>, each: (item: A) => string, close: string) => {
      const parts: Array<string> = []
      for (const item of items) {
        parts.push((room -= 2) < 0 ? "…" : each(item))
        if (room < 0) break
      }
      return `${open}${parts.join(", ")}${close}`
    }
    if (value instanceof Error) {
      return describeError(value) + ("cause" in value ? `\ncaused by ${inner(value.cause)}` : "")
    }
    if (value instanceof Date) return Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString()
    if (value instanceof RegExp) return String(value)
    if (value instanceof Map) return list(`Map(${value.size}) {`, value, ([k, v]) => `${inner(k)} => ${inner(v)}`, "}")
    if (value instanceof Set) return list(`Set(${value.size}) {`, value, inner, "}")
    if (Array.isArray(value)) return list("[", value, inner, "]")
    const kind = (Object.getPrototypeOf(value) as object | null)?.constructor?.name
    if (ArrayBuffer.isView(value) && !(value instanceof DataView)) {
      return list(`${kind} [`, value as Uint8Array, inner, "]")
    }
    const property = (key: string) => {
      const own = Object.getOwnPropertyDescriptor(value, key)
      return `${inner(key)}: ${own?.get ? "[Getter]" : inner(own?.value)}`
    }
    return list(kind && kind !== "Object" ? `${kind} {` : "{", Object.keys(value), property, "}")
  }

  const primitive = (value: unknown) => {
    if (typeof value === "string") return stringify(value.slice(0, maxLength + 1))
    if (typeof value === "function") return `[Function ${value.name || "anonymous"}]`
    return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value)
  }

  const describeError = (error: Error) => {
    const lines = new Set(Array.from(String(error.stack).matchAll(/[( ]code:(\d+)/g), (match) => match[1]))
    const where = [...lines].slice(0, 5).map((line) => `line ${line}`).join(", called from ")
    return `${error.name}: ${error.message}${where && ` (${where})`}`
  }

  const format = (value: unknown) => {
    room = maxLength + 1
    return typeof value === "string" ? value.slice(0, room) : inspect(value, [])
  }

  let isOpen = true
  const log = (...values: Array<unknown>) => {
    if (!isOpen) return
    if (typeof values[0] === "string" && values.length > 1) {
      values[0] = values[0].replace(/%[sdifoOj%]/g, (mark) => {
        if (mark === "%%") return "%"
        if (values.length < 2) return mark
        const [value] = values.splice(1, 1)
        return format(mark === "%i" ? Math.trunc(Number(value)) : value)
      })
    }
    isOpen = print(stringify(values.map(format).join(" ").slice(0, maxLength + 1)))
  }
  const console = { log, info: log, warn: log, error: log, debug: log, dir: log, table: log }
  Object.assign(globalThis, { console, files: parse(files) as unknown })
  return (value: unknown) => stringify(format(value).slice(0, maxLength + 1))
}
