/** What an expansion stands for, where that is known. */
import { type Argument, HOLE, literal } from "./Argument.ts"
import type { State } from "./State.ts"
import type { Piece } from "./syntax/Script.ts"

/** One number or commit is as harmless as another, so any stands for all. */
const NUMBER = literal("1")
const COMMIT = literal("HEAD")
const UNKNOWN = literal(HOLE)

export const valueOf = (piece: Piece, state: State): Argument => {
  if (piece.kind === "arithmetic") return NUMBER
  if (piece.kind === "pipe") return literal("/dev/fd/63")
  if (piece.kind === "output") return outputOf(piece.text.replace(/^(\$\(|`)|[)`]$/g, "").trim())
  if (/^\$(HOME|\{HOME(\}|:?[-?].*))$/.test(piece.text) && !state.variables.has("HOME")) return literal("~")
  return piece.kind === "variable" ? variable(piece.name ?? "", state) : UNKNOWN
}

const variable = (name: string, state: State) =>
  state.variables.get(name) ??
    (/^([?$#!]|RANDOM|SECONDS|E?UID)$/.test(name)
      ? NUMBER
      : name === "PWD"
      ? literal(".")
      : name === "USER"
      ? literal("user")
      : UNKNOWN)

const outputOf = (script: string): Argument => {
  if (script.length > 500) return UNKNOWN
  if (script === "pwd") return literal(".")
  if (/^(nproc|id -[ug]|date \+%[%sYmdHMSF_-]+|wc -[lcw] *< *[\w./-]+)$/.test(script)) return NUMBER
  if (/^git (merge-base( \w[\w/.~^-]*)+|rev-parse( --short)? HEAD[~^\d]*)$/.test(script)) {
    return COMMIT
  }
  return /^(find|fd|ls|git ls-files) [^;&|\n]*$|^(ls|git ls-files)$/.test(script)
    ? { text: HOLE, origin: "listing" }
    : UNKNOWN
}

/** Bash evaluates a variable in arithmetic as an expression, and runs any substitution in a subscript there. */
export const isPlainArithmetic = (text: string, state: State): boolean =>
  /^[\d\s()+*/%<>&|^~?:,!-]*$/.test(
    text.replace(/^\$/, "").replace(/[=!<>]=/g, "<").replace(/\+\+|--/g, "=").replace(
      /\$\{\w+\}|\$?[A-Za-z_]\w*|\$[?#]/g,
      (name) => (/^-?\d+$/.test(variable(name.replace(/[${}]/g, ""), state).text) ? "0" : "=")
    )
  )
