import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import * as Path from "node:path"
import type { FileTree } from "./memoryWorkspace.ts"

export interface TempFolder {
  readonly root: string
  /** A folder beside the root, for `MORTISE_HOME`. */
  readonly home: string
  readonly remove: () => void
}

/** Writes files to a new folder on disk. A path that starts with "../" lies beside the root. */
export const makeTempFolder = (files: FileTree = {}): TempFolder => {
  const base = Fs.realpathSync(Fs.mkdtempSync(Path.join(tmpdir(), "mortise-")))
  const root = Path.join(base, "workspace")
  Fs.mkdirSync(root)
  for (const [name, spec] of Object.entries(files)) {
    const path = Path.join(root, name)
    Fs.mkdirSync(name.endsWith("/") ? path : Path.dirname(path), { recursive: true })
    if (name.endsWith("/")) continue
    if (typeof spec === "string" || spec instanceof Uint8Array) Fs.writeFileSync(path, spec)
    else if ("symlink" in spec) Fs.symlinkSync(spec.symlink, path)
    else {
      Fs.writeFileSync(path, spec.content)
      Fs.chmodSync(path, spec.mode)
    }
  }
  return { root, home: Path.join(base, "home"), remove: () => Fs.rmSync(base, { recursive: true, force: true }) }
}
