/** Everything that the graph needs to know of one language. The engine knows none. */
import type { FactsBuilder } from "../facts/FactsBuilder.ts"
import type { Grammar, Parse } from "../facts/syntax/Parser.ts"
import type { SyntaxNode } from "../facts/syntax/SyntaxNode.ts"

export interface Language {
  readonly name: string
  /** With the dot, in lower case. */
  readonly extensions: ReadonlyArray<string>
  readonly grammar: Grammar
  /** Languages whose files can import one another share one `Semantics`. */
  readonly semantics: Semantics
  /** `parse` is for text that the grammar leaves as tokens, such as a macro's arguments. */
  extract(root: SyntaxNode, facts: FactsBuilder, parse: Parse): void
  /** Rewrites what the grammar is known to trip over, keeping every offset. Tried on a file that has errors. */
  readonly mend?: (text: string) => string
  /**
   * Matches code that the grammar may reject though it is valid. A fault near it is reported only if brackets do not
   * pair up. Without it, that holds for every fault.
   */
  readonly gaps?: RegExp
}

export interface Semantics {
  /** Raise it when extraction or resolution changes, so that stored indexes are rebuilt. */
  readonly version: number
  /** Source text that declares the built-in types, as far as project values pass through them. */
  readonly prelude?: string
  /** Methods of common outside types. A call of one on an unknown receiver is never guessed to be the project's. */
  readonly commonMethods?: ReadonlySet<string>
  /** Whether a declaration holds throughout its scope, rather than from where it stands. */
  readonly hoists: boolean
  /**
   * Set where names are found by package or namespace. It is then the unit of every file, a module is a namespace,
   * `resolveImport` gives a namespace's name, and an outside type is known by its plain name.
   */
  readonly sharedUnit?: string
  /** The `Fit` of a type to another that is not its base, by their names, if the language has a rule. `from` may be "null" or "function". */
  readonly converts?: (from: string, to: string) => number | undefined
  /** The prelude's base of all types. It has no members but its own and `commonMethods`. */
  readonly rootName?: string
  /** The member that names the type whose members a value has besides its own, as a smart pointer does. */
  readonly delegateName?: string
  /** What the top-level names that other files may import start with. Nothing, unless given. */
  readonly exportPrefix?: string
  /** What the names of a class's own members start with, where they are apart from its instances'. */
  readonly staticPrefix?: string
  /** The order in which bases are searched: depth first with each at its last place, or nearest first. */
  readonly inheritance: "linearized" | "nearest"
  /** Whether a member hides every inherited one of its name, and not just one with the same parameters. */
  readonly hidesOverloads?: boolean
  /** Whether a type implements an interface just by having its methods. */
  readonly structural?: boolean
  /** What calling a class does. Without it, only "new" makes an instance. */
  readonly callingClass?: "constructs" | "converts"
  /** The members that run when an instance is made, and when one is called. */
  readonly constructorName?: string
  readonly callName?: string
  /** Whether an assignment narrows any declared type, and not just a union. */
  readonly assignmentNarrows?: boolean
  /** Whether `extract` reports mentions through `refer`. If not, a change is taken to reach all that imports its file. */
  readonly refers?: boolean
  /** Whether a file can declare names that all others see with no import. It binds each with `GLOBAL` in front too. */
  readonly hasGlobals?: boolean
  /** Whether code that makes or takes apart a value has to name all of its fields. */
  readonly listsEveryField?: boolean
  /** Whether a function may need no more arguments than its overloads, and the method that it overrides, can be given. */
  readonly checksForms?: boolean
  /** Whether a file is rejected for a parameter that has no type, and gets none from where its function is passed. */
  readonly needsTypes?: (path: string, project: ProjectView) => boolean
  /** Whether a name may mean something with no declaration or import. Unless given, any name may. */
  readonly isPredeclared?: (name: string) => boolean
  /** Of those names, the ones that certainly cannot be called. */
  readonly uncallable?: RegExp
  /** Names of the files, other than source, that `resolveImport` reads. */
  readonly configFiles?: RegExp
  /** The unit that a specifier names. Undefined if it is outside the project; `PRELUDE` if the prelude stands for it. */
  resolveImport(specifier: string, importer: string, project: ProjectView): string | undefined
  /** The unit that lies under another by this name, where modules nest. */
  readonly submodule?: (unit: string, name: string, project: ProjectView) => string | undefined
  isTest(path: string): boolean
}

export const PRELUDE = "<prelude>"

export const GLOBAL = "global "

/** The project's files. The graph notes each question, and asks again when its answer may have changed. */
export interface ProjectView {
  has(path: string): boolean
  /** Whether any source file lies under a folder. */
  hasFolder(path: string): boolean
  /** A config file, parsed. Pass the same `parse` each time, and it is parsed once. */
  config<A>(path: string, parse: (text: string) => A): A | undefined
  /** The config files of this name, anywhere in the project. */
  named(name: string): ReadonlyArray<string>
  /** The units of the source files that lie directly in a folder. */
  unitsIn(folder: string): ReadonlyArray<string>
}
