/** TypeScript looks for references in one project, and not in the others of a monorepo that use it. Those are asked too. */
import { Effect } from "effect"
import type { CodeLocation, CodePosition, Mentions } from "../LanguageServers.ts"
import { readSource } from "./documents.ts"
import { locations, outline } from "./queries.ts"
import type { Server } from "./server.ts"

const MAX_FILES = 100
const MAX_TRIES = 5

const keyOf = ({ character, line, path }: CodePosition) => `${path}:${line}:${character}`
const isDeclarations = ({ path }: CodePosition) => /\.d\.[cm]?ts$/.test(path)
/** The same for a source file and for the declarations built from it. */
const moduleOf = ({ path }: CodePosition) => path.replace(/(?<=^|\/)(src|dist|lib|build|out)\/|(\.d)?\.[cm]?tsx?$/g, "")
const isTopLevel = ({ text = "" }: CodeLocation) => /^\S/.test(text)

/** The mentions are those in other projects. */
export const references = Effect.fnUntraced(function*(server: Server, at: CodePosition, { paths, word }: Mentions) {
  const own = yield* locations(server, "references", at)
  if (own.length === 0 || paths.length === 0) return own
  // A function's own variable is not worth loading other projects for.
  if (own.every(({ path }) => path === at.path)) {
    const declared = yield* outline(server, at.path)
    if (!declared.some(({ line }) => own.some((it) => it.line === line))) return own
  }
  const definitions = yield* locations(server, "definition", at)
  /** Without declaration maps, another project knows a name only by its built declaration. */
  const isSame = (other: CodeLocation) =>
    definitions.some((it) =>
      keyOf(it) === keyOf(other) ||
      (isDeclarations(it) || isDeclarations(other)) && isTopLevel(it) && isTopLevel(other) &&
        moduleOf(it) === moduleOf(other)
    )
  const found = new Map(own.map((it) => [keyOf(it), it]))
  const covered = new Set(own.map(({ path }) => path))
  let files = 0
  for (const path of paths) {
    if (covered.has(path) || ++files > MAX_FILES) continue
    for (const use of yield* usesOf(server, path, word)) {
      if (!(yield* locations(server, "definition", use)).some(isSame)) continue
      for (const it of yield* locations(server, "references", use)) {
        if (!isDeclarations(it) || paths.includes(it.path)) found.set(keyOf(it), it)
        covered.add(it.path)
      }
      break
    }
  }
  return [...found.values()]
})

const usesOf = ({ workspace }: Server, path: string, word: string) => {
  const pattern = new RegExp(`(?<![\\w$])${word.replaceAll("$", "\\$")}(?![\\w$])`, "g")
  return readSource(workspace, path).pipe(
    Effect.map(({ text }) =>
      text.split("\n").flatMap((line, index) =>
        Array.from(line.matchAll(pattern), (match) => ({ path, line: index + 1, character: match.index + 1 }))
      ).slice(0, MAX_TRIES)
    ),
    Effect.orElseSucceed(() => [])
  )
}
