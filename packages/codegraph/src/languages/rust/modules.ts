/** Rust's modules and crates. A file's namespace is its path less ".rs" and "/mod", and `mod` items tie them together. */
import { folderOf, foldersAbove, joinPath, nameOf } from "../../model/paths.ts"
import type { ProjectView } from "../Semantics.ts"

export const moduleOf = (path: string): string =>
  path.startsWith("/") ? "" : `/${path}`.replace(/(\/mod)?\.rs$/i, "") || "/"

const isCrateRoot = (path: string) =>
  /(^|\/)(lib|main|src\/bin\/[^/]+)\.rs$/i.test(path) ||
  (!/(^|\/)src\//.test(path) && /(^|\/)(build|(tests|examples|benches)\/[^/]+)\.rs$/i.test(path))

/** The folder in which a file's `mod` items are looked for. */
export const childrenOf = (path: string): string =>
  isCrateRoot(path) || nameOf(path) === "mod.rs" ? folderOf(path) : path.slice(0, -3)

/** The nearest `src` folder, or the file's own. */
export const sourceFolderOf = (path: string): string =>
  foldersAbove(path).find((folder) => nameOf(folder) === "src") ?? folderOf(path)

/** What `crate` is taken to mean where no `mod` item leads to the file. */
export const presumedCrate = (path: string): string =>
  moduleOf(isCrateRoot(path) || path.startsWith("/") ? path : joinPath(sourceFolderOf(path), "lib.rs"))

const parseManifest = (text: string) => {
  const sections = text.split(/^[ \t]*(?=\[)/m)
  const valueIn = (part = "", key: string) => new RegExp(`^\\s*${key}\\s*=\\s*["']([^"']*)`, "m").exec(part)?.[1]
  const [own, library] = ["[package]", "[lib]"].map((header) => sections.find((each) => each.startsWith(header)))
  const plain = (name = "") => name.replaceAll("-", "_")
  /** Dependencies that go by another name than their package's. */
  const renamed = new Map([
    ...text.matchAll(/^[ \t]*([\w-]+)[ \t]*=[ \t]*\{[^}\n]*\bpackage\s*=\s*["']([^"']*)/gm),
    ...text.matchAll(/dependencies\.([\w-]+)\][^[]*?^[ \t]*package\s*=\s*["']([^"']*)/gm)
  ].map(([, alias, name]) => [plain(alias), plain(name)]))
  const name = plain(valueIn(own, "name"))
  return { name, library: valueIn(library, "name") ?? name, path: valueIn(library, "path") ?? "src/lib.rs", renamed }
}

/** The root module of the project's library crate of this name. */
export const resolveCrate = (specifier: string, importer: string, project: ProjectView): string | undefined => {
  if (/^(std|core|alloc)$/.test(specifier)) return undefined
  const above = foldersAbove(importer)
  const crates = project.named("Cargo.toml").flatMap((path) => {
    const manifest = project.config(path, parseManifest)
    return manifest ? [{ ...manifest, folder: folderOf(path) }] : []
  })
  const real = above.flatMap((folder) => crates.find((each) => each.folder === folder)?.renamed.get(specifier) ?? [])[0]
  const found = crates.filter(({ library, name }) => (real === undefined ? library === specifier : name === real))
  const crate = found.find(({ folder }) => above.includes(folder)) ?? found[0]
  return crate && moduleOf(joinPath(crate.folder, crate.path))
}
