/** With no layer in force no file can be withheld, but variables still can. It loads with the first command. */
import type { Clearance, Command, CommandExit, Step } from "@mortise/core"
import { Effect } from "effect"
import type { Host } from "../host/host.ts"
import type { SandboxOptions } from "../options.ts"
import { missedBy } from "./missed.ts"
import { makeWithholding } from "./Withholding.ts"

export const makeUnconfined = (options: SandboxOptions, host: Host) => {
  const withholding = makeWithholding(options)
  return {
    withheld: (step: Step, clearance: Clearance) => missedBy(step, withholding({}, clearance).variables, clearance),
    run(command: Command, clearance: Clearance) {
      const { env, variables } = withholding(command, clearance)
      return Effect.map(host.run({ ...command, env }), (exit): CommandExit => {
        const withheld = missedBy({ argv: command.argv, exit, output: "" }, variables, clearance)
        return withheld ? { ...exit, withheld } : exit
      })
    }
  }
}
