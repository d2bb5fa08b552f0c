/** Making a file harmless without losing it, since the user may have made it while the command ran. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { entryAt } from "../paths.ts"

export const SUFFIX = ".blocked"

/** Renames it to `NAME.blocked`. False if it is not there, or cannot be moved. */
export const setAside = (path: string): boolean => {
  let target = path + SUFFIX
  for (let count = 2; entryAt(target); count++) target = `${path}.${count}${SUFFIX}`
  const rename = () =>
    orUndefined(() => {
      Fs.renameSync(path, target)
      return true
    }) ?? false
  if (rename()) return true
  // The command may have made the folder read-only.
  const folder = Path.dirname(path)
  if (entryAt(path)) orUndefined(() => Fs.chmodSync(folder, Fs.statSync(folder).mode | 0o700))
  return rename()
}

export const isSetAside = (name: string): boolean => name.endsWith(SUFFIX)
