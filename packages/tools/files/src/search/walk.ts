/** Lists files through the workspace itself, where it has no faster search. */
import { Paths, TextFormat, Workspace } from "@mortise/core"
import { enterFolder, type IgnoreRules, isIgnored, withIgnoreFile } from "@mortise/text/ignore"
import { Effect } from "effect"

/** In rising order of precedence, as ripgrep has them. */
const IGNORE_FILES = [".gitignore", ".ignore", ".rgignore"]

export const walk = Effect.fnUntraced(function*(start: string) {
  const workspace = yield* Workspace
  const rulesIn = Effect.fnUntraced(function*(inherited: IgnoreRules, folder: string) {
    const prefix = folder === "." ? "" : `${folder}/`
    let rules = enterFolder(inherited, prefix)
    for (const name of folder === "." ? [".git/info/exclude", ...IGNORE_FILES] : IGNORE_FILES) {
      const bytes = yield* Effect.orElseSucceed(workspace.read(Paths.join(folder, name)), () => undefined)
      rules = withIgnoreFile(rules, prefix, (bytes && TextFormat.decode(bytes)?.text) ?? "")
    }
    return rules
  })

  let above: IgnoreRules = []
  const ancestors = start === "." || start.startsWith("/") ? [] : [".", ...Paths.ancestors(start)]
  for (const [depth, folder] of ancestors.entries()) {
    above = yield* rulesIn(above, folder)
    // A folder that is asked for by name is searched even if it is ignored.
    if (isIgnored(above, `${ancestors[depth + 1] ?? start}/`)) {
      above = []
      break
    }
  }

  const files: Array<string> = []
  const folders = [{ folder: start, inherited: above }]
  for (const { folder, inherited } of folders) {
    const rules = start.startsWith("/") ? inherited : yield* rulesIn(inherited, folder)
    for (const { name, type } of yield* Effect.orElseSucceed(workspace.list(folder), () => [])) {
      const path = Paths.join(folder, name)
      if (name === ".git" || isIgnored(rules, type === "directory" ? `${path}/` : path)) continue
      if (type === "file") files.push(path)
      if (type === "directory") folders.push({ folder: path, inherited: rules })
    }
  }
  return files
})
