/** Valid TypeScript that the grammar rejects, rewritten in place to something that it accepts. */

const blank = (text: string) => " ".repeat(text.length)

export const mend = (text: string): string =>
  separateSignatures(
    text
      .replace(
        /(?<=(?:[<,]|\*\/|\/\/.{0,200}\n)\s{0,40})(?:in out|in|out) (?=[A-Z_$][\w$]*\s*(?:[,>=]|extends\b))/g,
        blank
      )
      .replace(/(?<=\bexport )type(?= \*)/g, blank)
  )

/** A generic call signature on a line of its own reads as type arguments of the line before, unless a ";" parts them. */
const separateSignatures = (text: string): string => {
  let previous = "{"
  return text.replace(/^.+$/gm, (line) => {
    const code = line.trim()
    if (/^(\/\*|\*|\/\/|$)/.test(code)) return line
    const needsOne = /^\s+<($|(const )?[A-Z]\w*(,| extends | = |>\())/.test(line) && /[\w\])}"']$|[^=]>$/.test(previous)
    previous = code
    return needsOne ? `;${line.slice(1)}` : line
  })
}
