/** The paths of images in a prompt. Nothing here looks at the disk. */
import { MAX_PATH_CHARS, withoutPunctuation } from "@mortise/core/display"
import { homedir } from "node:os"
import { fileURLToPath } from "node:url"

const IMAGE = /[^/]\.(?:png|jpe?g|gif|webp)$/i
/** Only ASCII spaces part words: macOS puts a narrow one, unescaped, in the names of screenshots. */
const WORD = new RegExp(
  String
    .raw`(?<![^ \t\r\n([<:=@])(?:'((?:[^'\n]|'\\''){1,${MAX_PATH_CHARS}})'(?!\\')|["\x60“]([^"\x60“”\n]{1,${MAX_PATH_CHARS}})["\x60”])`
    + String.raw`|(?:\\.|[^ \t\r\n'"\x60]|(?<=\w)'(?=\w)){1,${MAX_PATH_CHARS}}`,
  "g"
)

/** As typed, or as terminals write a file that is dragged in. `file://` and `~/` become absolute paths. */
export const imagePathsIn = (text: string): Array<string> => {
  const lines = text.split("\n").filter((line) => /\.(?:png|jpe?g|gif|webp)/i.test(line))
  const paths = lines.flatMap((line) => {
    // Some terminals write a dragged path as it is, spaces and all.
    const isOnePath = /^~?\/(?:(?!\.\w{3,4}\b.| [~.]*\/)[^\\])*$/.test(line.trim().slice(0, MAX_PATH_CHARS))
    return isOnePath && IMAGE.test(line.trim()) && line.length <= MAX_PATH_CHARS ? [line.trim()] : wordsIn(line)
  })
  return [...new Set(paths.filter((path) => IMAGE.test(path)).flatMap(locate))]
}

const wordsIn = (line: string): Array<string> =>
  Array.from(line.matchAll(WORD), ([word, single, double]) => {
    const quoted = single?.replaceAll("'\\''", "'") ?? double
    if (quoted !== undefined) return quoted
    if (!word.includes(".")) return ""
    return withoutPunctuation(word.replace(/^(?:[^/]*\]\(|[([<@]+)/, "")).replace(/\\(.)/g, "$1")
  })

const locate = (path: string): Array<string> => {
  if (path.startsWith("~/")) return [homedir() + path.slice(1)]
  if (!/^[a-z][a-z\d+.-]*:\/\//i.test(path)) return [path]
  try {
    return [fileURLToPath(path)]
  } catch {
    // An address on the web, or a file on another computer.
    return []
  }
}
