import type { SecretSources } from "@mortise/core"
import type { SourceOptions } from "../options.ts"

/** The secrets of the host that a sandbox with these options runs on. What reads them loads on first use. */
export const secretSources = (options: SourceOptions): SecretSources => {
  let loading: Promise<SecretSources> | undefined
  const load = () => {
    loading ??= import("./sources.ts").then(({ makeSources }) => makeSources(options))
    return loading
  }
  return {
    filesIn: async (root) => (await load()).filesIn(root),
    changed: async (root, effort) => (await load()).changed(root, effort),
    committed: async (root, hint) => (await load()).committed(root, hint),
    textsOf: async (root, names) => (await load()).textsOf(root, names)
  }
}
