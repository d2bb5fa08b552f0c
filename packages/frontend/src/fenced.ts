/** Text as a block of Markdown that is not read as Markdown. The fence is longer than any run of backticks in it. */
export const fenced = (text: string, language = ""): string => {
  const fence = "`".repeat((text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3))
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`
}
