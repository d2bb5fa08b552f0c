/** The name and the argument of "/NAME ARGUMENT". The name is undefined for text that does not begin so. */
export const splitCommand = (text: string): { readonly name: string | undefined; readonly argument: string } => {
  const [, name, argument = ""] = /^\/(\S+)([^]*)/.exec(text) ?? []
  return { name, argument: argument.trim() }
}
