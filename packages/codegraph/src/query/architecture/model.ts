/** A project's architecture, as JSON data. Each claim has the place that shows it. */

export const SECTIONS = ["all", "overview", "patterns", "call-graph", "middleware", "endpoints", "models"] as const
export type Section = (typeof SECTIONS)[number]

export interface Place {
  readonly file: string
  readonly line: number
}

/** Only the parts of the section that was asked for are present. Test, built and vendored code is in none but `layout`. */
export interface Architecture {
  readonly layout?: ReadonlyArray<Folder>
  readonly frameworks?: ReadonlyArray<Finding>
  readonly entryPoints?: ReadonlyArray<Place & { readonly what: string }>
  readonly patterns?: ReadonlyArray<Finding>
  readonly central?: ReadonlyArray<Place & { readonly name: string; readonly kind: string; readonly users: number }>
  readonly cycles?: ReadonlyArray<Cycle>
  readonly endpoints?: ReadonlyArray<Endpoint>
  readonly middleware?: ReadonlyArray<Middleware>
  readonly models?: ReadonlyArray<Model>
  /** What could not be analysed. */
  readonly notes: ReadonlyArray<string>
}

export interface Folder {
  readonly path: string
  readonly files: number
  /** How many of them are tests, built or vendored. Their lines are not counted. */
  readonly aside: number
  readonly lines: number
  readonly languages: ReadonlyArray<string>
  /** The listed folders that it imports from, most first. */
  readonly imports: ReadonlyArray<string>
}

/** Something seen `count` times, with one place where it is. */
export interface Finding extends Place {
  readonly name: string
  readonly count: number
  readonly example: string
}

/** `size` files, or folders of files, all import one another, at some remove. In `steps`, each imports from the next, and the last from the first. */
export interface Cycle {
  readonly of: "files" | "folders"
  readonly size: number
  readonly steps: ReadonlyArray<Place>
}

export interface Middleware extends Place {
  readonly framework: string
  readonly name: string
  /** A part that is known only at run time is its code, as in `$<config.prefix>`. */
  readonly path: string
  /** False if no application was found to mount its router, so that the path may lack a prefix. */
  readonly mounted: boolean
}

export interface Endpoint extends Omit<Middleware, "name"> {
  readonly method: string
  /** After the route's own middleware, as in "auth > list". */
  readonly handler: string
}

export interface Model extends Place {
  readonly name: string
  readonly library: string
  readonly fields: ReadonlyArray<string>
}
