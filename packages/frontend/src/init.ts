export const INIT_COMMAND = { name: "init", description: "Draft AGENTS.md for this project" } as const

const INIT = "Study this project and write AGENTS.md at its root, or improve the one that is there. It is for coding " +
  "agents who are new here: how to build, test (also one single test) and lint; the layout; the conventions that " +
  "the code really follows; and what is easy to get wrong. Check each command against the project's own files. " +
  "Keep it under 60 lines, and leave out what any programmer would assume."

/** `more` is what the user typed after the command. */
export const initPrompt = (more: string): string => `${INIT} ${more}`.trim()
