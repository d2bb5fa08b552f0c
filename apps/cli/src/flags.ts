/** Flags that several commands share. */
import { EFFORTS } from "@mortise/core"
import { PROFILES, SANDBOX_MODES } from "@mortise/sdk"
import { Option } from "effect"
import * as Flag from "effect/cli/Flag"

export const optional = <A>(flag: Flag.Flag<A>, description: string): Flag.Flag<A | undefined> =>
  flag.pipe(Flag.withDescription(description), Flag.optional, Flag.map(Option.getOrUndefined))

export const text = (name: string, metavar: string) => Flag.withMetavar(Flag.String(name), metavar)

export const count = (name: string, minimum: number, metavar = "N") =>
  Flag.Int(name).pipe(
    Flag.withMetavar(metavar),
    Flag.filter((value) => value >= minimum, () => `a whole number, at least ${minimum}`)
  )

export const toggle = (name: string, description: string): Flag.Flag<boolean> =>
  Flag.Boolean(name).pipe(Flag.withDescription(description), Flag.withDefault(false))

export const json = toggle("json", "Print JSON")

export const sharedFlags = {
  cwd: optional(text("cwd", "DIR"), "The project's folder (default: the current one, and the rest of its repository)"),
  addDir: text("add-dir", "DIR").pipe(
    Flag.withDescription("Another folder that the agent may read and change; can be repeated"),
    Flag.atLeast(0)
  ),
  profile: optional(
    Flag.withMetavar(Flag.Literals("profile", PROFILES), "NAME"),
    "What runs unasked; standard by default. auto: all that the sandbox confines and undo covers"
  ),
  sandbox: optional(
    Flag.withMetavar(Flag.Literals("sandbox", SANDBOX_MODES), "MODE"),
    "Whether commands are confined; auto by default, and off under trusted"
  ),
  tools: optional(text("tools", "NAME,…"), "Put these lazy tools in the prompt; * stands for any characters"),
  model: optional(text("model", "PROVIDER/NAME"), "Such as anthropic/NAME or ollama/NAME; see mortise models"),
  baseUrl: optional(text("base-url", "URL"), "The provider's address, such as http://localhost:8080/v1"),
  effort: optional(text("effort", "LEVEL"), `How hard the model thinks: ${EFFORTS.join(", ")}`),
  maxOutputTokens: optional(count("max-output-tokens", 1), "The limit for one reply, with its reasoning"),
  fallbackModel: optional(text("fallback-model", "PROVIDER/NAME"), "Takes over while the model is down")
}

/** For the commands that run the agent's loop. */
export const runFlags = {
  subAgentModel: optional(text("subagent-model", "PROVIDER/NAME"), "For sub-agents whose role names no model"),
  compactionModel: optional(text("compaction-model", "PROVIDER/NAME"), "Sums up the conversation when it is compacted"),
  contextWindow: optional(
    count("context-window", 1000),
    "The model's window in tokens, where it is not known or should be smaller"
  ),
  maxSteps: optional(count("max-steps", 1), "Stop after this many model requests (default: 500)"),
  maxCost: optional(
    Flag.Finite("max-cost").pipe(
      Flag.withMetavar("DOLLARS"),
      Flag.filter((value) => value > 0, () => "an amount above 0")
    ),
    "Stop once this much is spent, sub-agents included"
  ),
  maxRetries: optional(count("max-retries", 0), "Retry a failed request this many times (default: 4)"),
  stallTimeout: optional(
    count("stall-timeout", 1, "SECONDS"),
    "Give up on a silent server after this long (default: 300)"
  )
}

export const database = optional(
  text("database", "URL"),
  "postgres://USER:PASSWORD@HOST/NAME, or sqlite:FILE (default: MORTISE_DATABASE)"
)
