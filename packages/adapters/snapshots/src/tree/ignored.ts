/** Which of the things that git ignores are not worth a copy, since a package manager or a build makes them again. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { native, statOf } from "../files.ts"
import { LIMITS } from "../limits.ts"
import type { Work } from "../pace.ts"

const names = (list: string) => new Set(list.trim().split(/\s+/))

const DEPENDENCIES = names("node_modules bower_components jspm_packages .pnpm-store Pods .tox .nox .eggs")
const CACHES = names(`
  __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .parcel-cache .turbo .nx .vite .next .nuxt
  .svelte-kit .astro .angular .docusaurus .expo .gradle .dart_tool .stack-work .zig-cache .nyc_output htmlcov
  DerivedData CMakeFiles
`)

/** A folder of such a name, beside a file that would make it, is probably a build's. It may still hold anything. */
const MADE_BY: ReadonlyArray<readonly [folder: RegExp, makers: RegExp]> = [
  [/^(dist|coverage|storybook-static)$/, /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|go\.mod)$/],
  [
    /^build$/,
    /^(package\.json|pyproject\.toml|setup\.py|build\.gradle(\.kts)?|CMakeLists\.txt|meson\.build|pubspec\.yaml)$/
  ],
  [/^target$/, /^(Cargo\.toml|pom\.xml|build\.sbt|project\.clj)$/],
  [/^(bin|obj)$/, /\.(cs|fs|vb)proj$/],
  [/^vendor$/, /^(composer\.json|go\.mod)$/],
  [/^(_build|deps)$/, /^(mix\.exs|dune-project)$/],
  [/^\.(cache|build|output|terraform)$|\.egg-info$/, /./]
]

/** Files by which a folder says what it is: any cache, a Python or conda environment, a CMake build. */
const MARKS = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt"]

/** A cache comes and goes unnoticed, but the user wants to know when an install does. */
export const originOf = (
  absolute: string,
  name: string,
  siblings: () => ReadonlyArray<string>
): "cache" | "install" | "build" | undefined => {
  if (CACHES.has(name)) return "cache"
  if (DEPENDENCIES.has(name) || MARKS.some((mark) => statOf(`${absolute}/${mark}`))) return "install"
  return MADE_BY.some(([folder, makers]) => folder.test(name) && siblings().some((each) => makers.test(each)))
    ? "build"
    : undefined
}

/** Whether a build's folder costs so little to copy that nothing need be risked on what it holds. */
export const isSmall = (folder: string): boolean => {
  const room = { entries: LIMITS.buildEntries, bytes: LIMITS.buildBytes }
  const fits = (prefix: string): boolean =>
    entriesOf(prefix).every((entry) => {
      room.entries--
      if (entry.isFile()) room.bytes -= orUndefined(() => statOf(prefix + entry.name))?.size ?? 0
      return room.entries >= 0 && room.bytes >= 0 && (!entry.isDirectory() || fits(`${prefix}${entry.name}/`))
    })
  return fits(folder)
}

export const isRebuildableFile = (name: string): boolean =>
  /\.(py[co]|o|class|tsbuildinfo)$|^\..*\.sw[a-p]$|^\.(DS_Store|eslintcache)$/.test(name)

/** It stops soon after `limit`, and passes over what would be skipped anyway. */
export function* countEntries(folder: string, limit: number): Work<number> {
  const entries = entriesOf(folder)
  const siblings = () => entries.map(({ name }) => name)
  let count = entries.length
  for (const entry of entries) {
    if (count > limit) break
    if (!entry.isDirectory()) continue
    const inner = folder + entry.name
    if (!inner.includes("/.git/") && orUndefined(() => originOf(inner, entry.name, siblings))) continue
    count += yield* countEntries(`${inner}/`, limit - count)
  }
  yield
  return count
}

const entriesOf = (folder: string) =>
  orUndefined(() => Fs.readdirSync(native(folder), { withFileTypes: true, encoding: "latin1" })) ?? []
