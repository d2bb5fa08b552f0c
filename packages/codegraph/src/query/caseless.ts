/** SQL that compares text whatever its letter case. SQLite's LIKE does that for ASCII alone, but is faster than GLOB. */

/** Letters that neither `toLowerCase` nor `toUpperCase` leads to from their like. */
const VARIANTS = ["σςΣ", "iİıI", "ßẞ"]

const anyCase = (char: string) => {
  const forms = [char, char.toLowerCase(), char.toUpperCase()].filter((form) => Array.from(form).length === 1)
  const letters = new Set([...forms, ...Array.from(VARIANTS.find((each) => each.includes(char)) ?? "")])
  return letters.size > 1 || "*?[".includes(char) ? `[${[...letters].join("")}]` : char
}

/** The `pattern` goes into the parameter that `test` is given. */
export const caseless = (word: string, place: "whole" | "start" | "anywhere") => {
  const isAscii = /^\p{ASCII}*$/u.test(word)
  const [body, any] = isAscii ? [word.replace(/[\\%_]/g, "\\$&"), "%"] : [Array.from(word, anyCase).join(""), "*"]
  return {
    pattern: (place === "anywhere" ? any : "") + body + (place === "whole" ? "" : any),
    test: (text: string, parameter: string) =>
      isAscii ? `${text} LIKE ${parameter} ESCAPE '\\'` : `${text} GLOB ${parameter}`
  }
}
