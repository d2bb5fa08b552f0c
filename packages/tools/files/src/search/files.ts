/** Finding files by name. Dotfiles count; ignored files, links and `.git` do not. */
import { Paths, secrecy, ToolFailure, Workspace } from "@mortise/core"
import { Effect, Glob } from "effect"
import { locateFolder } from "../locate.ts"

const MAX_PATTERN_LENGTH = 1000

/** With it comes the library that reads ignore files. */
const loadWalk = Effect.promise(() => import("./walk.ts"))

/** The files under a resolved folder, sorted. A hidden place is left out, unless it is where `named` lies. */
export const listFiles = Effect.fnUntraced(function*(folder: string, named: string = folder) {
  const native = yield* (yield* Workspace).search ?? Effect.undefined
  const { isUnlisted } = yield* secrecy
  const files = native ? yield* native.files(folder) : yield* (yield* loadWalk).walk(folder)
  return files.filter((path) => !isUnlisted(path, named)).sort(Paths.compare)
})

/** The files that fit a glob, which is relative to `from`. */
export const findFiles = Effect.fnUntraced(function*(pattern: string, from: string) {
  const named = yield* locateFolder(from)
  const { folder, rest } = yield* splitPattern(pattern, named)
  const fits = yield* matcher(rest)
  return (yield* listFiles(folder, named)).filter((path) => fits(relativeTo(folder, path)))
})

export const relativeTo = (
  folder: string,
  path: string
): string => (folder === "." ? path : path.slice(folder.length + 1))

/** Takes off the leading names that exist as folders, so that only they are searched, even if they are ignored. */
export const splitPattern = Effect.fnUntraced(function*(pattern: string, from: string) {
  yield* checkLength(pattern)
  const workspace = yield* Workspace
  const names = pattern.split("/")
  const firstWild = names.findIndex((name) => /[*?]/.test(name))
  for (let count = firstWild === -1 ? names.length - 1 : firstWild; count > 0; count--) {
    const prefix = `${names.slice(0, count).join("/")}/`
    const folder = yield* workspace.resolve(prefix.startsWith("/") ? prefix : `${from}/${prefix}`, { forReading: true })
    if ((yield* workspace.stat(folder))?.type === "directory") {
      return { folder, rest: names.slice(count).join("/") || "**" }
    }
  }
  return { folder: from, rest: pattern }
})

/** Tests a relative path against a glob. Brackets also match as themselves, as in the route folder `[slug]`. */
export const matcher = Effect.fnUntraced(function*(pattern: string) {
  yield* checkLength(pattern)
  const plain = pattern.replace(/^(\.\/)+/, "").replace(/\/$/, "/**")
  const literally = (part: string) => part.replace(/(?<!\\)[[\]]/g, "\\$&")
  const forms = new Set([plain, literally(plain), plain.replace(/^.*\//, literally)])
  const globs = Array.from(forms, (form) => Glob.make(form, { dot: true }))
  return (path: string) => path === plain || globs.some((glob) => Glob.match(glob, path))
})

const checkLength = (pattern: string) =>
  pattern.length > MAX_PATTERN_LENGTH
    ? Effect.fail(new ToolFailure({ message: `A glob may be at most ${MAX_PATTERN_LENGTH} characters long.` }))
    : Effect.void
