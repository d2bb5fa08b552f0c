/** Splits arguments as getopt does. Options are listed in strings, such as "-o --output". */
import { after, type Argument, mayBeOption } from "../Argument.ts"

export interface Options {
  readonly operands: ReadonlyArray<Argument>
  readonly given: ReadonlyArray<{ readonly name: string; readonly value?: Argument | undefined }>
  /** An expansion stands where it could become an option. */
  readonly isOpen: boolean
  /** The first of the listed options that is given, perhaps abbreviated. */
  find(list: string | undefined): string | undefined
  values(list: string | undefined): Array<Argument>
}

/** Real options that would otherwise be taken for abbreviations of longer ones. */
const COMPLETE = /^--(text|filter|files|color|pretty|ignore|null|line|number|all|no|name|exclude|include|rev|stat)$/

const isListed = (name: string, list = "") =>
  ` ${list} `.includes(` ${name} `) ||
  (name.length > 2 && name.startsWith("--") && !COMPLETE.test(name) && ` ${list}`.includes(` ${name}`))

/** Common long options that take no value in any program that has them. */
const SWITCH =
  /^--(no-[\w-]+|oneline|stat|cached|staged|all|quiet|verbose|name-only|name-status|follow|hidden|allow-empty|signoff)$/

/**
 * `valued` lists the options that take a value, with a `?` after those that take it only in the same argument.
 * With `inOrder`, the first operand ends the options.
 */
export const parseOptions = (args: ReadonlyArray<Argument>, valued = "", inOrder = false): Options => {
  const operands: Array<Argument> = []
  const given: Array<Options["given"][number]> = []
  const takesValue = (name: string) => ` ${valued} `.includes(` ${name} `)
  let isOpen = false
  let ended = false
  // A long option that is not listed may take the next argument, even `--` or `-e`, and so expose what follows that.
  let mayTakeNext = false
  const expose = (argument: Argument) => {
    isOpen ||= mayBeOption(argument)
    if (argument.text.startsWith("--")) given.push({ name: argument.text.split("=")[0] ?? "" })
    else if (argument.text.startsWith("-")) given.push({ name: argument.text.slice(0, 2) })
  }

  for (let index = 0, argument; (argument = args[index]); index++) {
    const { text } = argument
    if (ended) {
      operands.push(argument)
      if (mayTakeNext) expose(argument)
      continue
    }
    if (text === "--") {
      ended = true
      continue
    }
    const isExposed = mayTakeNext
    const next = () => {
      const value = args[++index]
      if (value && (isExposed || value.splits)) expose(value)
      // Of several words, only the first would be the value.
      if (value?.glob !== undefined || value?.splits) {
        if (inOrder) isOpen = true
        else operands.push(value)
      }
      return value
    }
    mayTakeNext = false
    isOpen ||= mayBeOption(argument)
    if (text.startsWith("--")) {
      const name = text.split("=")[0] ?? ""
      const value = name !== text ? after(argument, name.length + 1) : takesValue(name) ? next() : undefined
      given.push({ name, value })
      mayTakeNext = !value && !inOrder && !SWITCH.test(name)
    } else if (text.startsWith("-") && text !== "-") {
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`
        const isAttached = at + 1 < text.length && (takesValue(name) || takesValue(`${name}?`))
        const value = isAttached ? after(argument, at + 1) : takesValue(name) ? next() : undefined
        given.push({ name, value })
        if (value) break
      }
    } else {
      operands.push(argument)
      ended = inOrder
    }
  }
  return {
    operands,
    given,
    isOpen,
    find: (list) => given.find(({ name }) => isListed(name, list))?.name,
    values: (list) => given.flatMap(({ name, value }) => (value && isListed(name, list) ? [value] : []))
  }
}

/** Every argument that may name a file, for a program of which nothing is known: `x`, `--file=x`, `if=x`, `@x`. */
export const possibleFiles = (args: ReadonlyArray<Argument>): Array<Argument> =>
  args.flatMap((argument) => {
    const lead = /^([\w.-]+=@?|@|-[A-Za-z]@?(?=[./~]))/.exec(argument.text)?.[0]
    if (lead) return [after(argument, lead.length)]
    return /^-|^\w+:\/\/|\n/.test(argument.text) ? [] : [argument]
  })
