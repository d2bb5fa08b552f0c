/** What an undo, a redo or a recovery did or would do, as lines of text. */
import { clip, didRestore, type PathNote, Paths, plural, type Restored } from "@mortise/core"
import type { Rewound } from "@mortise/sdk"

const MAX_NAMED = 200

/** How the commands are typed where this is shown. */
interface Commands {
  readonly undo: string
  readonly recover: string
}

export const IN_SHELL: Commands = { undo: "mortise undo", recover: "mortise recover" }
export const AT_PROMPT: Commands = { undo: "/undo", recover: "/recover" }

const row = (label: string, text: string) => `  ${label.padEnd(9)} ${text}`

const rows = (label: string, texts: ReadonlyArray<string>) => {
  const shown = texts.slice(0, MAX_NAMED).map((text) => row(label, text))
  return texts.length > MAX_NAMED
    ? [...shown, row(label, `and ${plural(texts.length - MAX_NAMED, "more", "more")}`)]
    : shown
}

const withReason = ({ path, reason }: PathNote) => `${path}: ${reason}`

const listRestored = (restored: Restored, tense: "done" | "planned"): Array<string> => {
  const { conflicts, git = [], kept = [], merged, removed = [] } = restored
  const label = (planned: string) => tense === "done" ? `${planned}d` : planned
  return [
    ...rows(label("restore"), restored.restored),
    ...rows(label("remove"), removed),
    ...rows(label("merge"), merged.map((path) => `${path}, keeping a later edit`)),
    ...rows("git", git.map(({ change, path }) => path === ".git" ? change : `${path}: ${change}`)),
    ...rows("stays", kept.map(withReason)),
    ...rows("conflict", conflicts.map(withReason))
  ]
}

const subjectOf = ({ isRetry, prompts }: Rewound) => {
  const what = prompts.map((prompt) => `"${clip(prompt.replace(/\s+/g, " "), 60)}"`).join(", ") ||
    "the steps since the checkpoint"
  return isRetry ? `what was left of ${what}` : what
}

const MAX_UNSURE = 5

const describeUnsure = ({ unsure = [] }: Restored) => {
  const files = unsure.filter((path) => !Paths.isGit(path))
  if (files.length === 0) return undefined
  const more = files.length > MAX_UNSURE ? ` and ${plural(files.length - MAX_UNSURE, "other")}` : ""
  return `If you saved a file while a command ran, that is taken back too. It could be ${
    files.slice(0, MAX_UNSURE).join(", ")
  }${more}.`
}

export const describePlannedUndo = (rewound: Rewound): string => {
  const lines = listRestored(rewound, "planned")
  const heading = `Undoing ${subjectOf(rewound)} would ${lines.length === 0 ? "change no file." : "do this:"}`
  return [heading, ...lines, describeUnsure(rewound), ""].filter((line) => line !== undefined).join("\n")
}

const describeDone = (heading: string, restored: Restored, advice: ReadonlyArray<string | false | undefined>) => {
  const lines = listRestored(restored, "done")
  return [lines.length === 0 ? `${heading} No file changed.` : heading, ...lines, ...advice.filter(Boolean), ""].join(
    "\n"
  )
}

const howToRecover = ({ recoveryId }: Restored, commands: Commands) =>
  recoveryId && `What this replaced is kept: "${commands.recover} ${recoveryId}" brings it back.`

export const describeRewound = (verb: "undo" | "redo", rewound: Rewound, commands: Commands): string => {
  if (verb === "redo") {
    return describeDone(`Redid ${subjectOf(rewound)}.`, rewound, [
      rewound.conflicts.length > 0 && `The undo's id, as "${commands.recover}" lists it, brings back the rest.`
    ])
  }
  return describeDone(`Undid ${subjectOf(rewound)}.`, rewound, [
    describeUnsure(rewound),
    howToRecover(rewound, commands),
    rewound.conflicts.some(({ path }) => path !== ".") &&
    `"${commands.undo} --retry" tries the conflicts again. With --force, it also replaces later edits.`
  ])
}

export const describeRecovered = (restored: Restored, commands: Commands): string =>
  describeDone(didRestore(restored) ? "Recovered." : "Nothing was recovered.", restored, [
    howToRecover(restored, commands),
    restored.conflicts.some(({ path }) => !Paths.isGit(path)) &&
    "With --force, it replaces what is in the way, and keeps that too."
  ])
