/** Which secrets a call asks for, and which it gets and may show once it is allowed. Pure. */
import { clip, isWanted } from "@mortise/core"
import type { Grant } from "../Grants.ts"
import type { Need, Situation } from "../needs.ts"

type Call = Pick<Situation, "access" | "call" | "command" | "secretPaths">

/** Whatever such a command gets, it gets in order to show it. */
const onlyReads = ({ access, command }: Call) => command?.intent === "read" && access.command?.workdir !== undefined

/** `shared` is what the settings give to every command. */
export const secretNeeds = (call: Call, shared: ReadonlyArray<string>): Array<Need> =>
  (call.access.secrets ?? []).map((given) => given.replace(/^(\.\/)+|^\$(?=\w)/, "")).flatMap((name): Array<Need> => {
    const shown = name === "*" ? "every secret" : clip(name, 200)
    if (onlyReads(call)) {
      return [{ reason: `it asks to show ${shown} unmasked`, wanted: { type: "secret", path: name, use: "read" } }]
    }
    if (isWanted(name, shared) || isWanted(`$${name}`, shared)) return []
    return [{ reason: `it asks to be given ${shown}, which stays masked in output`, wanted: { type: "shared", name } }]
  })

/** For its `Clearance`. An approval that lasts holds for later commands without their asking. */
export const givenSecrets = (call: Call, grants: ReadonlyArray<Grant>): Array<string> => [
  ...namedSecrets(call),
  ...onlyReads(call) ? [] : grants.flatMap((grant) => (grant.type === "shared" ? [grant.name] : []))
]

/** Leave to run a program with a secret is not leave to show it. */
export const shownSecrets = (call: Call): Array<string> => {
  const { readOnly, writesFiles } = call.call.tool
  if (!readOnly && !writesFiles && !onlyReads(call)) return []
  // Whoever lets `env` run wants to know what is set, and does not mean to hand over every token.
  return namedSecrets(call).filter((name) => name !== "$*" || call.access.secrets?.includes(name))
}

const namedSecrets = ({ access, command, secretPaths }: Call) => [
  ...access.secrets ?? [],
  ...secretPaths,
  ...command?.parts.flatMap((part) => part.secrets ?? []) ?? []
]
