/** How settings from several places make one whole, and what is left of a folder's own until it is trusted. */
import { PROFILES } from "@mortise/policy"
import { Predicate } from "effect"
import { providerOf } from "../model.ts"
import type { Settings } from "./Settings.ts"

/** The later wins, except that lists add up: a deny pattern of the user's holds in every project. */
export const combine = (earlier: Settings, later: Settings): Settings => {
  const { baseUrl, ...rest } = earlier
  // An address given for one provider must not receive another's key.
  const moved = earlier.model !== undefined && later.model !== undefined &&
    providerOf(earlier.model) !== providerOf(later.model)
  return merge(baseUrl !== undefined && moved ? rest : earlier, later) as Settings
}

const merge = (earlier: unknown, later: unknown): unknown => {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...new Set<unknown>([...earlier, ...later])]
  if (!Predicate.isObject(earlier) || !Predicate.isObject(later)) return later ?? earlier
  return { ...earlier, ...Object.fromEntries(Object.keys(later).map((key) => [key, merge(earlier[key], later[key])])) }
}

/** A setting that is not named here needs trust, so that a new one is safe until someone has thought about it. */
const tightens = (project: Settings, user: Settings): Readonly<Record<string, boolean>> => ({
  $schema: true,
  version: true,
  maxSteps: (project.maxSteps ?? 0) <= (user.maxSteps ?? 500),
  maxRetries: (project.maxRetries ?? 0) <= (user.maxRetries ?? 4),
  "tools.load": true,
  "permissions.profile": PROFILES.indexOf(project.permissions?.profile ?? "standard") <=
    PROFILES.indexOf(user.permissions?.profile ?? "standard"),
  "permissions.commandDenyPatterns": true,
  "permissions.toolBlocklist": true,
  "sandbox.mode": project.sandbox?.mode === "on" || (project.sandbox?.mode === "auto" && user.sandbox?.mode !== "on"),
  "sandbox.network": project.sandbox?.network === false,
  "sandbox.hidden": true
})

export const withoutTrust = (
  project: Settings,
  user: Settings
): { readonly kept: Settings; readonly ignored: ReadonlyArray<string> } => {
  const allowed = tightens(project, user)
  const ignored: Array<string> = []
  const filter = (group: object, prefix: string): object =>
    Object.fromEntries(
      Object.entries(group).flatMap(([key, value]: [string, unknown]) => {
        if (allowed[prefix + key]) return [[key, value]]
        if (Predicate.isObject(value) && !Array.isArray(value)) return [[key, filter(value, `${prefix}${key}.`)]]
        ignored.push(prefix + key)
        return []
      })
    )
  return { kept: filter(project, ""), ignored }
}
