/** The editor's keys: those of Emacs and readline, and what desktop editors add. */
import { left, lineEnd, lineStart, type Motion, right, spaceLeft, wordLeft, wordRight } from "./draft.ts"

export type Action =
  | { readonly type: "move" | "delete" | "kill"; readonly to: Motion }
  | { readonly type: "up" | "down" | "newline" | "yank" | "yankOlder" | "transpose" | "undo" | "redo" | "search" }

/** At the edge of a line, killing to that edge takes the line break. */
const orElse = (first: Motion, second: Motion): Motion => (draft) =>
  first(draft) === draft.cursor ? second(draft) : first(draft)

const TABLE: ReadonlyArray<readonly [string, Action]> = [
  ["left ctrl+b", { type: "move", to: left }],
  ["right ctrl+f", { type: "move", to: right }],
  ["ctrl+left alt+left alt+b", { type: "move", to: wordLeft }],
  ["ctrl+right alt+right alt+f", { type: "move", to: wordRight }],
  ["home ctrl+a super+left", { type: "move", to: lineStart }],
  ["end ctrl+e super+right", { type: "move", to: lineEnd }],
  ["ctrl+home alt+< alt+shift+, alt+shift+<", { type: "move", to: () => 0 }],
  ["ctrl+end alt+> alt+shift+. alt+shift+>", { type: "move", to: ({ atoms }) => atoms.length }],
  ["backspace shift+backspace ctrl+h", { type: "delete", to: left }],
  ["delete ctrl+d", { type: "delete", to: right }],
  ["ctrl+w", { type: "kill", to: spaceLeft }],
  ["alt+backspace ctrl+backspace", { type: "kill", to: wordLeft }],
  ["alt+d alt+delete ctrl+delete", { type: "kill", to: wordRight }],
  ["ctrl+u super+backspace", { type: "kill", to: orElse(lineStart, left) }],
  ["ctrl+k", { type: "kill", to: orElse(lineEnd, right) }],
  ["up ctrl+p", { type: "up" }],
  ["down ctrl+n", { type: "down" }],
  ["shift+enter alt+enter ctrl+enter ctrl+j", { type: "newline" }],
  ["ctrl+y", { type: "yank" }],
  ["alt+y", { type: "yankOlder" }],
  ["ctrl+t", { type: "transpose" }],
  // One chord, as each keyboard protocol reports it.
  ["ctrl+_ ctrl+/ ctrl+- ctrl+shift+- ctrl+shift+_", { type: "undo" }],
  ["alt+_ alt+shift+- alt+shift+_", { type: "redo" }],
  ["ctrl+r", { type: "search" }]
]

export const BINDINGS: ReadonlyMap<string, Action> = new Map(
  TABLE.flatMap(([names, action]) => names.split(" ").map((name) => [name, action] as const))
)
