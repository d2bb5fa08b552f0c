/**
 * A project's modules, as JSON data. A module is named by a path: "src/db/" is a folder, "src/db.ts" a file, and
 * "src/*" the files that lie directly in a folder. The whole project is "".
 */
import type { GraphSymbol } from "../../model/answers.ts"

export interface ModuleMap {
  /** The module that is taken apart. It lies deeper than the one asked for if that holds only one folder. */
  readonly path: string
  /** By path. */
  readonly modules: ReadonlyArray<Module>
  /** Between those modules, the heaviest first. */
  readonly dependencies: ReadonlyArray<Dependency>
  /** Between one of them and a module outside `path`. */
  readonly outside: ReadonlyArray<Dependency>
  /** How many files were left out, by their kind. */
  readonly aside: Readonly<Record<"test" | "vendored" | "example" | "built", number>>
  /** The functions within it that the most other files use. */
  readonly mostUsed: ReadonlyArray<{ readonly symbol: GraphSymbol; readonly users: number }>
}

export interface Module {
  readonly path: string
  readonly files: number
  readonly lines: number
}

export interface Dependency {
  readonly from: string
  readonly to: string
  /** How many files of `from` import from `to` or, in a language that needs no import for that, use its names. */
  readonly weight: number
}

/** What makes one module depend on another. */
export interface DependencyLines {
  /** For the first files: their imports, or else the first use of a name. Line 0 says that neither was found. */
  readonly items: ReadonlyArray<{ readonly file: string; readonly line: number; readonly code: string }>
  /** The dependency's weight. */
  readonly files: number
}
