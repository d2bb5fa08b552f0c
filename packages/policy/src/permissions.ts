/** What the user has laid down in advance: a profile, and lists that widen or narrow it. */
import { type Decision, fitsPattern, type Tool } from "@mortise/core"

/** From the narrowest to the widest. */
export const PROFILES = ["restricted", "standard", "trusted"] as const
export type Profile = (typeof PROFILES)[number]

export interface Permissions {
  /** "standard" unless given. */
  readonly profile?: Profile | undefined
  /** Regular expressions. A command with a match anywhere in it is refused in every profile. */
  readonly commandDenyPatterns?: ReadonlyArray<string> | undefined
  /** Regular expressions for the opening words of commands that need no approval. Each part of a chain must match. */
  readonly commandAllowPatterns?: ReadonlyArray<string> | undefined
  /** Tools that are not on offer. `*` stands for any characters. */
  readonly toolBlocklist?: ReadonlyArray<string> | undefined
}

type Offered = Pick<Tool.Tool, "name" | "readOnly"> & { readonly online?: boolean }

/** For the registry: refuses the tools that are not on offer. */
export const withholdBy = (
  { profile, toolBlocklist = [] }: Permissions
): (tool: Offered) => Pick<Decision, "by" | "reason"> | undefined => {
  const isBlocked = nameMatcher(toolBlocklist)
  return ({ name, online, readOnly }) =>
    isBlocked(name)
      ? { by: "settings", reason: `${name} is not available: it is on the user's toolBlocklist.` }
      : profile === "restricted" && (online || !readOnly)
      ? {
        by: "profile",
        reason: `${name} is not available: the restricted profile offers ${
          online ? "no tools that use the network" : "only read-only tools"
        }. The user can allow it with --profile trusted.`
      }
      : undefined
}

/** Whether a tool's name fits one of the patterns, in any letter case. */
export const nameMatcher = (patterns: ReadonlyArray<string>): (name: string) => boolean => {
  const lowered = patterns.map((pattern) => pattern.trim().toLowerCase())
  return (name) => lowered.some((pattern) => fitsPattern(name.toLowerCase(), pattern))
}
