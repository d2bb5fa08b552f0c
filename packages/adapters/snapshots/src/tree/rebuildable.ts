/** Which of the things that git ignores a package manager or a build makes again. Only those are not worth a copy. */
import { statOf } from "../files.ts"

const names = (list: string) => new Set(list.trim().split(/\s+/))

const DEPENDENCIES = names("node_modules bower_components jspm_packages .pnpm-store Pods .tox .nox .eggs .terraform")
const CACHES = names(`
  __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .cache .parcel-cache .turbo .nx .vite .next .nuxt .output
  .svelte-kit .astro .angular .docusaurus .expo .gradle .dart_tool .stack-work .zig-cache .build .nyc_output htmlcov
  DerivedData CMakeFiles
`)

/** A folder of such a name could hold anything, so it counts only beside a file that would make it. */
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
  [/\.egg-info$/, /./]
]

/** Files by which a folder says what it is: any cache, a Python or conda environment, a CMake build. */
const MARKS = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt"]

export const isRebuildableFolder = (absolute: string, name: string, siblings: () => ReadonlyArray<string>): boolean =>
  DEPENDENCIES.has(name) || CACHES.has(name) ||
  MADE_BY.some(([folder, makers]) => folder.test(name) && siblings().some((each) => makers.test(each))) ||
  MARKS.some((mark) => statOf(`${absolute}/${mark}`))

/** A cache comes and goes unnoticed, but the user wants to know when a dependency or a build does. */
export const isCache = (name: string): boolean => CACHES.has(name)

export const isRebuildableFile = (name: string): boolean =>
  /\.(py[co]|o|class|tsbuildinfo)$|^\..*\.sw[a-p]$|^\.(DS_Store|eslintcache)$/.test(name)
