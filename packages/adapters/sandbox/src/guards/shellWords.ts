/**
 * The commands in a shell script, or in the YAML or JSON of a hook manager. It need not be exact: a word is of interest
 * only if it turns out to name a file.
 */

/** Stands for an expansion, such as `$(dirname "$0")`. */
export const UNKNOWN = "\0"

const MAX_NESTING = 8
const TOKEN = /(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s;|&(){}<>,[\]"'\\])+|[\n;|&(){}]/g
/** Keywords and keys that come before a command. */
const LEAD = /^(if|then|else|elif|do|while|until|exec|command|env|nohup|time|export|-|!|.*:)$/

export const commandsIn = (script: string, depth = 0): Array<Array<string>> => {
  const nested: Array<string> = []
  const setApart = (_: string, inner: string) => {
    nested.push(inner)
    return UNKNOWN
  }
  let text = script.replace(/\\\r?\n/g, " ").replace(/(^|\s)#.*/g, "$1").replace(/\$(HOME\b|\{HOME\})/g, "~")
    .replace(/\$\{[^{}]*\}|\$[\w@*]+/g, UNKNOWN).replace(/`([^`]*)`/g, setApart)
  for (let level = 0; level < MAX_NESTING; level++) text = text.replace(/\$\(([^()]*)\)/g, setApart)

  const commands: Array<Array<string>> = [[]]
  for (const token of text.match(TOKEN) ?? []) {
    const words = commands.at(-1) ?? []
    const word = token.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, "$1$2$3")
    if (/^[\n;|&(){}]$/.test(token)) commands.push([])
    else if (words.length > 0 || !LEAD.test(word)) words.push(word)
    // It may be a path with a space in it, or a command for another shell.
    if (/\S\s+\S/.test(word)) nested.push(word)
  }
  const inner = depth < MAX_NESTING ? nested.flatMap((it) => commandsIn(it, depth + 1)) : []
  return [...commands.filter((words) => words.length > 0), ...inner]
}
