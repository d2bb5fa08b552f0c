/** The secret variables that one command does not get, and the files that it does. */
import { type Clearance, type Command, Credentials, isWanted } from "@mortise/core"
import type { Environment, SandboxOptions } from "../options.ts"

export interface Withholding {
  /** Whether the command gets this file, named from the root. */
  readonly gives: (path: string) => boolean
  /** The variables that it does not get. */
  readonly variables: ReadonlyArray<string>
  /** The command's `env`, with those removed and the other secret ones spelt out. */
  readonly env: NonNullable<Command["env"]>
}

export const secretVariablesOf = (env: Environment): Array<string> =>
  Object.entries(env).flatMap(([name, value]) => (value && Credentials.isSecretVariable(name, value) ? [name] : []))

export const makeWithholding = (options: SandboxOptions) => {
  let secret: ReadonlyArray<string> | undefined
  return (command: Pick<Command, "env">, clearance: Clearance): Withholding => {
    if (options.withholdsSecrets === false) return { gives: () => true, variables: [], env: command.env ?? {} }
    secret ??= secretVariablesOf(options.env).sort()
    // What was shared is for the project's programs. All that a reader could do with it is show it.
    const wanted = [...clearance.secrets ?? [], ...clearance.files === "none" ? [] : options.secrets ?? []]
    const gives = (name: string) => isWanted(name, wanted)
    const variables = secret.filter((name) => !gives(`$${name}`) && command.env?.[name] === undefined)
    const own = secret.map((name) => [name, variables.includes(name) ? undefined : options.env[name]] as const)
    return { gives, variables, env: { ...Object.fromEntries(own), ...command.env } }
  }
}
