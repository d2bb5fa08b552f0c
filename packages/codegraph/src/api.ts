/** The graph's Promise API, and its options. */
import type { ReviewOptions } from "./diagnostics/review.ts"
import type { Backend } from "./facts/syntax/Parser.ts"
import type { Source } from "./index/sources/Source.ts"
import type { Framework } from "./languages/Framework.ts"
import type { Language } from "./languages/Language.ts"
import type {
  Calls,
  Gaps,
  GraphSymbol,
  Impact,
  Located,
  Page,
  Progress,
  Refreshed,
  Status,
  SymbolSource
} from "./model/answers.ts"
import type { DiffImpact, FileChange, Problem, RecordedRun } from "./model/changes.ts"
import type { Confidence } from "./model/confidence.ts"
import type { References } from "./model/references.ts"
import type { Report } from "./model/report.ts"
import type { SymbolKind } from "./model/SymbolKind.ts"
import type { Architecture, Section } from "./query/architecture/model.ts"
import type { Exploration, ExploreOptions } from "./query/explore/model.ts"
import type { ExportFormat } from "./query/exports.ts"
import type { Imports } from "./query/imports/model.ts"
import type { ChangesSince, Mark } from "./query/marks.ts"
import type { DependencyLines, ModuleMap } from "./query/modules/model.ts"
import type { Replacement, StructureMatches, StructureQuery } from "./query/structure/model.ts"
import type { Plan } from "./refactor/Plan.ts"
import type { ParameterEntry } from "./refactor/signature/model.ts"

/**
 * Every method first picks up what has changed. A `symbol` is an id, a name, `Type.method`, `path:line` or a path.
 * `changes` may be a git ref or range, as `mortise review` takes them. Expected failures are a `GraphError`.
 */
export interface CodeGraph {
  /** The symbols that bear on a question, a bug report, a stack trace or some names, with their calls and their source. */
  readonly explore: (query: string, options?: ExploreOptions) => Promise<Exploration>
  readonly search: (
    query: string,
    options?: QueryOptions & { readonly kind?: SymbolKind | undefined }
  ) => Promise<Page<GraphSymbol> & Gaps>
  /** All of them, or those of one kind, by path and line. */
  readonly symbols: (options?: QueryOptions & { readonly kind?: SymbolKind | undefined }) => Promise<Page<GraphSymbol>>
  readonly node: (symbol: string, options?: QueryOptions) => Promise<SymbolSource>
  readonly callers: (symbol: string, options?: CallOptions) => Promise<Calls>
  readonly callees: (symbol: string, options?: CallOptions) => Promise<Calls>
  /**
   * The other symbols that name this one and do not call it, as when a function is passed as a value. An import or an
   * export alone is no mention.
   */
  readonly mentions: (symbol: string, options?: QueryOptions) => Promise<Page<GraphSymbol> & Gaps>
  /**
   * Every use of a symbol, with its column and its role, and apart from those the places with its name that could not be
   * resolved. A local or a parameter is named as `path:line:name`, `path:line:column` or `function.name`.
   */
  readonly references: (symbol: string, options?: Pick<QueryOptions, "limit">) => Promise<References>
  /** Plans to rename a symbol, named as for `references`, or refuses to. It changes no file. */
  readonly rename: (symbol: string, newName: string) => Promise<Plan>
  /** Plans to give a function, a method or a constructor a new list of parameters, or refuses to. */
  readonly changeSignature: (symbol: string, parameters: ReadonlyArray<ParameterEntry>) => Promise<Plan>
  /** Plans to move a top-level declaration to another file, which need not exist, or refuses to. */
  readonly moveSymbol: (symbol: string, to: string) => Promise<Plan>
  /**
   * Plans the edits that keep imports working once a file or a folder has moved. Ask before the move, and apply the
   * edits before it too. `assets` are a folder's other files that scripts may import. It needs no index.
   */
  readonly mendImports: (
    from: string,
    to: string,
    options?: { readonly assets?: ReadonlyArray<string> }
  ) => Promise<Plan>
  /** Plans to rewrite all that `structure` finds for a pattern, or refuses to. It needs no index. */
  readonly replaceStructure: (query: Replacement) => Promise<Plan>
  /** `depth` is 3 unless given. */
  readonly impact: (symbol: string, options?: EdgeOptions & { readonly depth?: number | undefined }) => Promise<Impact>
  /** What changes that have been made can reach. `depth` (3) bounds the list of symbols, and not that of tests. */
  readonly diffImpact: (
    changes: Changes,
    options?: Omit<EdgeOptions, "refresh"> & { readonly depth?: number | undefined }
  ) => Promise<DiffImpact>
  /**
   * Keeps what a run of tests ran, so that `diffImpact` can choose fewer. `since` is a mark from before the run, which
   * tells the files that were edited under it. It needs no index.
   */
  readonly recordTests: (run: RecordedRun, since: Mark) => Promise<void>
  /**
   * What changes that have been made are sure to break, followed by a problem of the kind "unchecked" for whatever it
   * could not check. So an empty list means that it has looked. It builds the index if it has to.
   */
  readonly review: (changes: Changes, options?: ReviewOptions) => Promise<ReadonlyArray<Problem>>
  /** What a reviewer wants to know of changes: `review`, their signatures, and what is at risk. "HEAD" unless given. */
  readonly report: (changes?: Changes, options?: ReportOptions) => Promise<Report>
  /** Notes the source files as they are now, with up to 64 MiB of their content unless `content` is false. */
  readonly mark: (options?: { readonly content?: boolean | undefined }) => Promise<Mark>
  /** The source files that differ from a mark, in the form that `review` takes. Neither needs the index. */
  readonly changesSince: (mark: Mark) => Promise<ChangesSince>
  /** Those of the paths that are code, and are not ignored or excluded. They need not exist. */
  readonly covers: (paths: ReadonlyArray<string>) => Promise<ReadonlyArray<string>>
  /** A file's symbols, in the order written. */
  readonly outline: (path: string) => Promise<ReadonlyArray<GraphSymbol>>
  /** What a file imports, in the order written, each with the project's files that it stands for. */
  readonly imports: (path: string, options?: Pick<QueryOptions, "limit">) => Promise<Imports>
  /** The imports of a file by others. */
  readonly importers: (path: string, options?: Pick<QueryOptions, "limit">) => Promise<Imports>
  /**
   * For a text search: the symbols of the files that it has hit, and where their calls of a name go. It gives undefined
   * rather than build much of the index, or wait for that.
   */
  readonly locate: (
    paths: ReadonlyArray<string>,
    options?: { readonly name?: string | undefined }
  ) => Promise<Located | undefined>
  /** Search by syntax: code with holes, declarations by kind and name, or both. */
  readonly structure: (query: StructureQuery) => Promise<StructureMatches>
  /** "all" unless given. */
  readonly architecture: (section?: Section) => Promise<Architecture>
  /** The modules of a folder, or of the project, and how they depend on one another. */
  readonly modules: (path?: string) => Promise<ModuleMap>
  /** The lines by which one module, named as `modules` names it, depends on another. `limit` counts files. */
  readonly dependencyLines: (
    from: string,
    to: string,
    options?: Pick<QueryOptions, "limit">
  ) => Promise<DependencyLines>
  /** A text that changes when the indexed files do. If it is the same after some queries, they saw one state of them. */
  readonly revision: () => Promise<string>
  readonly status: () => Promise<Status>
  /** Gives the whole graph to `write`, piece by piece. */
  readonly export: (format: ExportFormat, write: (text: string) => void) => Promise<void>
  /** Only needed to choose when the work is done. */
  readonly refresh: () => Promise<Refreshed>
  readonly close: () => Promise<void>
}

type Changes = ReadonlyArray<FileChange> | string

export interface GitOptions {
  /** What git is found and started with. That of this process unless given. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined
}

export interface ReportOptions extends GitOptions {
  /** Adds the `impact` that the report was made from, with up to this many affected symbols. */
  readonly impactLimit?: number | undefined
}

export interface QueryOptions {
  /** Items in a list, or lines of source. 50 items and 300 lines unless given. */
  readonly limit?: number | undefined
  /** False skips the check for changes, for a burst of queries after one `refresh`. */
  readonly refresh?: boolean | undefined
}

export interface EdgeOptions extends QueryOptions {
  /** The weakest edges to include. "guess" unless given. */
  readonly confidence?: Confidence | undefined
}

export interface CallOptions extends EdgeOptions {
  /** How many steps to follow. 1 unless given. */
  readonly depth?: number | undefined
}

export interface GraphOptions {
  /** The project's folder. The working folder unless given. */
  readonly root?: string | undefined
  /** Files in memory, in place of a folder. Change the object to change the project. The index is then in memory too. */
  readonly files?: Readonly<Record<string, string>> | undefined
  /** Any other place that files come from. The index is then in memory. */
  readonly source?: Source | undefined
  /** Files to leave out, besides those that ignore files name. */
  readonly exclude?: ((path: string) => boolean) | undefined
  /** Where a folder's index is stored: under `MORTISE_HOME` unless given, and in memory if false. */
  readonly home?: string | false | undefined
  /** Refreshes in the background when files on disk change. A function is told of each refresh that changed something. */
  readonly watch?: boolean | ((refreshed: Refreshed) => void) | undefined
  /** Added to the built-in languages. These are parsed on the calling thread. */
  readonly languages?: ReadonlyArray<Language> | undefined
  /** Added to the built-in frameworks. An index that was built with other ones is rebuilt. */
  readonly frameworks?: ReadonlyArray<Framework> | undefined
  readonly backend?: Backend | undefined
  /** Threads for parsing, and for resolving a first build. Unless given, as many as the work and the machine warrant. */
  readonly workers?: number | undefined
  readonly onProgress?: ((progress: Progress) => void) | undefined
}
