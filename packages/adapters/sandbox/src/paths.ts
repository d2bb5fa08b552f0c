/** Small questions about the host's file system. None of them throws. */
import * as Fs from "node:fs"
import * as Path from "node:path"

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`)

export const attempt = <A>(operation: () => A): A | undefined => {
  try {
    return operation()
  } catch {
    return undefined
  }
}

/** Most paths that are asked about do not exist, and `existsSync` says so far more cheaply than an exception. */
export const realPath = (path: string): string | undefined =>
  Fs.existsSync(path) ? attempt(() => Fs.realpathSync.native(path)) : undefined

/** Looks a program up on PATH, but not in `root`: a confined command could have put one of that name there. */
export const findProgram = (name: string, path: string | undefined, root: string): string | undefined =>
  (path ?? "/usr/bin:/bin").split(":").filter((it) => Path.isAbsolute(it)).map((folder) => Path.join(folder, name))
    .find((file) =>
      realPath(file) !== undefined && (root === "/" || !isWithin(root, realPath(Path.dirname(file)) ?? file)) &&
      isProgram(file)
    )

const isProgram = (file: string) =>
  attempt(() => {
    Fs.accessSync(file, Fs.constants.X_OK)
    return Fs.statSync(file).isFile()
  })
