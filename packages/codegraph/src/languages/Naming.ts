/** What references and renames need to know of a language's syntax and rules. A language that has it can be renamed in. */
import type { Spot } from "../facts/Spot.ts"
import type { ExposureRules } from "./Exposure.ts"

export interface Naming {
  /** Matches a whole name. */
  readonly identifier: RegExp
  /** The words that cannot be a name. With `membersMayBeKeywords`, they can be a member's. */
  readonly keywords: ReadonlySet<string>
  readonly membersMayBeKeywords?: boolean
  /** Whether a local may not have the name of another in its function, even where that would hide nothing. */
  readonly forbidsShadowing?: boolean
  /** Whether a value that comes from outside the project may have no type, so that a compiler accepts any member of it. */
  readonly hasUntypedValues?: boolean
  /** Members of standard types, besides `commonMethods`, that a project's own types often have too. */
  readonly standardMembers?: ReadonlySet<string>
  /** Whether a value fits a type just by having its members, so that an object may fit one that it never names. */
  readonly hasShapes?: boolean
  /** Whether the name stands for a key and for its value at once. `key: value` parts them. */
  readonly isShorthand?: (spot: Spot) => boolean
  /** Whether they cannot be parted so. */
  readonly isInseparable?: (spot: Spot) => boolean
  /** Whether a compiler accepts this code whatever its name means. */
  readonly isUntyped?: (spot: Spot) => boolean
  /** Whether a compiler may check the name in this string. `signature` is that of the function that it is passed to. */
  readonly isCheckedString?: (spot: Spot, signature: (name: string) => string) => boolean
  /** Whether this declares a member of a type that others implement just by having its members. */
  readonly isStructural?: (declaration: Spot) => boolean
  /** Whether code in the file `from` may name what is declared here. True unless given. */
  readonly isVisible?: (declaration: Spot, path: string, from: string) => boolean
  /** Whether a member of this name can only be one that the using file's own unit declares. */
  readonly isPrivateToUnit?: (name: string) => boolean
  /** Another spelling by which a declaration may be reached, in other files than the language's unless `isInOwnCode`. */
  readonly derivedName?: (name: string) => DerivedName | undefined
  /** Where a file of the language's own is all but sure to use the name in another spelling, which no rename follows. */
  readonly respelledAt?: (
    file: { readonly path: string; readonly text: string },
    name: string,
    facts: { readonly isMember: boolean; readonly isNamedHere: boolean }
  ) => ReadonlyArray<number>
  /** The file that declares the types of this one, or whose types this one declares. */
  readonly twinsOf?: (path: string) => ReadonlyArray<string>
  readonly exposure: ExposureRules
  /** Whether this key is in an object that a function is given, which may make a type or another object of it. */
  readonly isHandedOver?: (key: Spot) => boolean
  /** Whether this key stands in for an export, in a test's mock of a module. */
  readonly isStandIn?: (key: Spot) => boolean
  /** Why a declaration cannot get another name, or not that one, as words that follow its name. */
  readonly objection: (declaration: Spot, about: Circumstances) => string | undefined
  /** The path that a file must have once this declaration of it has the new name. */
  readonly pathAfter?: (declaration: Spot, path: string, newName: string) => string | undefined
}

export interface DerivedName {
  /** It needs the flag "g". */
  readonly pattern: RegExp
  /** A text that every match has. */
  readonly part: string
  readonly isInOwnCode?: boolean
}

export interface Circumstances {
  readonly path: string
  readonly newName: string
  /** The names of its type's bases that the graph cannot see into. One whose name it does not know is empty. */
  readonly outsideBases: ReadonlyArray<string>
  /** Whether it overrides, or implements, a member that the project declares. */
  readonly overridesOwn: boolean
  /** Whether any code of the project names it, or what it overrides. */
  readonly isUsed: boolean
  /** The places in code that change with it, its own among them. */
  readonly family: ReadonlyArray<Spot>
  /** The names of its type's methods. */
  readonly siblings: ReadonlySet<string>
  /** The names of the project's interfaces. */
  readonly interfaces: ReadonlySet<string>
  /** The texts of the files whose code names it. */
  readonly userTexts: ReadonlyArray<string>
  /** The texts of the files of its unit. */
  readonly unitTexts: ReadonlyArray<string>
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))

export const PLAIN_IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u

export const OVERRIDES_OUTSIDE = "overrides or implements a member that is declared outside the project"
