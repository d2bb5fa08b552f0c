/** Divides a folder's files into modules: few enough to draw, and more than one. */
import { groupBy } from "../../model/groups.ts"
import { nameOf } from "../../model/paths.ts"

interface Placed {
  readonly path: string
}

const MAX_MODULES = 24
/** A folder with this share of the files is what the picture is about. */
const DOMINANT = 0.75
/** Such a folder holds packages or programs, and is none itself. */
const CONTAINER = /(^|\/)(apps|packages|crates|libs|services|modules|cmd|pkg|internal)\/$/

export const holds = (module: string, path: string): boolean => {
  if (module.endsWith("/*") || module === "*") return module === `${path.slice(0, -nameOf(path).length)}*`
  return module === "" || module.endsWith("/") ? path.startsWith(module) : path === module
}

/** The folder or the file, directly within `folder`, on the way to `path`. */
const childOf = (folder: string, path: string) => path.slice(0, path.indexOf("/", folder.length) + 1) || path

/** The deepest folder that holds all of the files. */
export const commonFolder = (files: ReadonlyArray<Placed>): string => {
  const [first] = files
  let folder = first ? first.path.slice(0, -nameOf(first.path).length) : ""
  for (const { path } of files) while (!path.startsWith(folder)) folder = folder.replace(/[^/]+\/$/, "")
  return folder
}

/** The module that stands for a file outside `folder`: the first step that it takes off the way there. */
export const moduleOutside = (folder: string, path: string): string =>
  childOf(commonFolder([{ path: `${folder}*` }, { path }]), path)

const childrenOf = <File extends Placed>(files: ReadonlyArray<File>, room: number) => {
  const folder = commonFolder(files)
  const children = groupBy(files, ({ path }) => childOf(folder, path))
  const loose = files.filter(({ path }) => children.has(path))
  if (children.size <= room || loose.length < 2 || children.size - loose.length < 2) return children
  for (const { path } of loose) children.delete(path)
  return children.set(`${folder}*`, loose)
}

export const divide = <File extends Placed>(files: ReadonlyArray<File>): Map<string, Array<File>> => {
  const modules = childrenOf(files, MAX_MODULES)
  const settled = new Set<string>()
  for (;;) {
    const [largest] = [...modules].filter(([path]) => path.endsWith("/") && !settled.has(path))
      .sort((a, b) => b[1].length - a[1].length)
    if (!largest) return modules
    const [path, own] = largest
    settled.add(path)
    const isDominant = own.length >= files.length * DOMINANT
    const isContainer = CONTAINER.test(path) && own.every((file) => childOf(path, file.path) !== file.path)
    if (!isDominant && !isContainer) continue
    const room = MAX_MODULES - modules.size + 1
    const children = isContainer ? groupBy(own, (file) => childOf(path, file.path)) : childrenOf(own, room)
    if (children.size > room && !(isDominant && modules.size <= MAX_MODULES / 4)) continue
    modules.delete(path)
    for (const [child, its] of children) modules.set(child, its)
  }
}
