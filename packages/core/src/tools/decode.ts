/** The first stage of the call path: from a name and raw arguments to a tool and its typed input. */
import { Effect, Predicate, Result, Schema, SchemaAST } from "effect"
import { ToolFailure } from "../errors.ts"
import type { SessionLog } from "../session/SessionLog.ts"
import { clip } from "../text/truncate.ts"
import type { DecodedCall, Middleware, ToolCall } from "./Middleware.ts"
import { addNotes } from "./notes.ts"
import { type Registry, ToolWithheld } from "./Registry.ts"
import { parseArguments, repairArguments } from "./repair.ts"
import { repairForeign } from "./repairForeign.ts"
import type { Tool } from "./Tool.ts"

const MAX_VALUES = 20_000
const CROWDED = `Its arguments hold over ${MAX_VALUES} values. Split the call.`

export const decodeStage = (
  registry: Registry["Service"],
  log: SessionLog["Service"]
): Middleware<ToolCall, DecodedCall> =>
  Effect.fnUntraced(function*(call, next) {
    const outcome = decodeCall(registry, call)
    if (Result.isFailure(outcome)) {
      const { failure } = outcome
      if (failure instanceof ToolWithheld) {
        yield* log.append({ type: "decision", id: call.id, tool: failure.tool, ...failure.decision })
      }
      return yield* failure
    }
    const { ignored, ...decoded } = outcome.success
    const result = yield* next(decoded)
    if (ignored.length === 0) return result
    const text = `[${unknownArguments(decoded.tool, ignored)} The call ran without it.]`
    return addNotes(result, [{ source: "arguments", text }], `${result.content}\n${text}`)
  })

/** Follows a forwarding tool to the tool that it names, so that policy and scheduling judge the real one. */
export const decodeCall = (
  registry: Registry["Service"],
  call: ToolCall
): Result.Result<DecodedCall & { readonly ignored: ReadonlyArray<string> }, ToolFailure> =>
  Result.flatMap(registry.find(call.name), (tool) => {
    // The schema of a tool in the prompt is not worth repeating.
    const refuse = (problem: string) =>
      Result.fail(new ToolFailure({
        message: `${tool.name} was not run. ${problem}${
          tool.tier === "lazy" ? `\nSchema: ${JSON.stringify(tool.parameters)}` : ""
        }`
      }))
    if (isCrowded(call.arguments)) return refuse(CROWDED)
    const parsed = parseArguments(call.arguments)
    if (Result.isFailure(parsed)) return refuse(`Its arguments cannot be read: ${parsed.failure}.`)

    const { repaired, unknown } = (isForeign(tool) ? repairForeign : repairArguments)(parsed.success, tool.parameters)
    // Again, since a list may have come as text.
    if (isCrowded(repaired)) return refuse(CROWDED)
    const decoded = decodeInput(tool, repaired)
    if (Result.isFailure(decoded)) {
      const problems = clip(decoded.failure.message, 2000).replace(/\n\s+at /g, " at ").replaceAll("\n", "; ")
      return refuse(`Bad arguments: ${problems}. ${unknown.length > 0 ? unknownArguments(tool, unknown) : ""}`.trim())
    }
    const target = tool.forward(decoded.success)
    // Dropping an argument such as `append` or `dry_run` would do the opposite of what was asked.
    if (unknown.length > 0 && (!tool.readOnly || target)) return refuse(unknownArguments(tool, unknown))
    if (target) return decodeCall(registry, { id: call.id, ...target })
    return Result.succeed({ id: call.id, tool, input: decoded.success, ignored: unknown })
  })

/** A schema's own check may throw on what a model sends, as `new URL(text)` does. */
const decodeInput = (tool: Tool, given: unknown): Result.Result<unknown, { readonly message: string }> => {
  try {
    return Schema.decodeUnknownResult(Schema.toCodecJson(tool.input), { errors: "all" })(given)
  } catch (error) {
    return Result.fail({ message: error instanceof Error ? error.message : String(error) })
  }
}

const isCrowded = (args: unknown) => {
  const values = [args]
  for (const value of values) {
    const inner: Array<unknown> = Predicate.isObjectOrArray(value) ? Object.values(value) : []
    if (values.length + inner.length > MAX_VALUES) return true
    values.push(...inner)
  }
  return false
}

/** A tool whose input takes any key leaves the checking to whoever wrote its `parameters`. */
const isForeign = ({ input: { ast } }: Tool) => SchemaAST.isObjects(ast) && ast.indexSignatures.length > 0

const unknownArguments = (tool: Tool, names: ReadonlyArray<string>) =>
  `Unknown argument ${clip(names.join(", "), 200)}: ${tool.name} takes ${
    Object.keys(tool.parameters.properties ?? {}).join(", ") || "none"
  }.`
