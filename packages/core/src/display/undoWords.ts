/** What follows `/undo` or `/recover`: at most one name, and the options that the commands of those names have. */
export const readUndoWords = (argument: string) => {
  const words = argument.split(/\s+/)
  return {
    name: argument.replace(/(^|\s)--(retry|force)(?=\s|$)/g, "").trim() || undefined,
    retry: words.includes("--retry"),
    force: words.includes("--force")
  }
}
