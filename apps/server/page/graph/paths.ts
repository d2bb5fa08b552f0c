/** Shortens paths so that files of one name are still told apart. */
import { baseName, groupBy } from "../format.ts"

/** A run of folders with their slashes, or the file's name. One that `isShared` may be left out. */
export interface Piece {
  readonly text: string
  readonly isShared: boolean
}

/** A path of this many characters fits a phone's line. */
const FITS = 38

export const shortened = (pieces: ReadonlyArray<Piece>): string =>
  pieces.map(({ isShared, text }) => isShared ? "…/" : text).join("")

const piecesOf = (path: string, isShared: (folder: string, isLast: boolean) => boolean): Array<Piece> => {
  const folders = path.split("/").slice(0, -1)
  const pieces: Array<Piece> = []
  for (const [index, folder] of folders.entries()) {
    const shared = isShared(folder, index === folders.length - 1)
    const before = pieces.at(-1)?.isShared === shared ? pieces.pop()?.text : ""
    pieces.push({ text: `${before}${folder}/`, isShared: shared })
  }
  return [...pieces, { text: baseName(path), isShared: false }]
}

/** For each path, its pieces. What all the paths with its file name have in common is shared, but for the last folder. */
export const tellApart = (paths: ReadonlyArray<string>): Map<string, ReadonlyArray<Piece>> => {
  const all = new Map<string, ReadonlyArray<Piece>>()
  for (const twins of groupBy([...new Set(paths)], baseName).values()) {
    const folders = twins.map((path) => new Set(path.split("/")))
    const fitsWhole = twins.every((path) => path.length <= FITS)
    const short = twins.map((path) =>
      piecesOf(path, (folder, isLast) => !fitsWhole && !isLast && folders.every((each) => each.has(folder)))
    )
    const areDistinct = new Set(short.map(shortened)).size === twins.length
    for (const [index, path] of twins.entries()) {
      all.set(path, (areDistinct && short[index]) || piecesOf(path, () => false))
    }
  }
  return all
}
