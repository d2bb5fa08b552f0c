/** Finds the command that a message names, and those that its beginning could name. */

interface Named {
  readonly name: string
}

/** `name` is undefined for a message that is no command. A path such as /usr/bin/env begins a prompt. */
export const parseCommand = <Command extends Named>(
  commands: ReadonlyArray<Command>,
  text: string
): { readonly name: string | undefined; readonly argument: string; readonly command: Command | undefined } => {
  const [, name, argument = ""] = /^\/([\w:-]+)(?:\s+([^]*))?$/.exec(text.trim()) ?? []
  return { name, argument, command: commands.find((known) => known.name === name?.toLowerCase()) }
}

/** The likeliest first. Undefined unless a command's name is being typed. */
export const matchCommands = <Command extends Named>(
  commands: ReadonlyArray<Command>,
  beforeCursor: string
): ReadonlyArray<Command> | undefined => {
  const typed = /^\/([\w:-]*)$/.exec(beforeCursor)?.[1]?.toLowerCase()
  if (typed === undefined) return undefined
  const rank = ({ name }: Named) => {
    if (name === typed) return 0
    return name.startsWith(typed) ? 1 : 2
  }
  return commands.filter(({ name }) => name.includes(typed)).sort((a, b) => rank(a) - rank(b))
}
