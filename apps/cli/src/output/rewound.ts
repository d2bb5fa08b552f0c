import { clip, plural } from "@mortise/core"
import type { Rewound } from "@mortise/sdk"

const MAX_NAMED = 50

export const describeRewound = (
  verb: "undo" | "redo",
  { conflicts, merged, prompts, restored }: Rewound
): string => {
  const what = prompts.map((prompt) => `"${clip(prompt.replace(/\s+/g, " "), 60)}"`).join(", ") ||
    "the steps since the checkpoint"
  const more = restored.length - MAX_NAMED
  return [
    `${verb === "undo" ? "Undid" : "Redid"} ${what}.${
      restored.length + merged.length + conflicts.length === 0 ? " No file changed." : ""
    }`,
    ...restored.slice(0, MAX_NAMED).map((path) => `  restored  ${path}`),
    ...more > 0 ? [`  restored  ${plural(more, "more file")}`] : [],
    ...merged.map((path) => `  merged    ${path}, keeping a later edit`),
    ...conflicts.map(({ path, reason }) => `  conflict  ${path} was left alone: ${reason}`),
    ""
  ].join("\n")
}
