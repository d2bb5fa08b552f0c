/** One breakpoint of the user's is one of the inspector's in each script that its line may be run from. */
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import type { Protocol as Cdp } from "devtools-protocol"
import { Effect } from "effect"
import type { makeSourceMaps } from "./sourceMaps.ts"
import type { Call } from "./values.ts"

interface Entry {
  readonly id: number
  readonly path: string
  /** Its line in the user's file, where it was set through a source map. */
  readonly mappedLine: number | undefined
}

export const makeBreakpoints = (call: Call, maps: ReturnType<typeof makeSourceMaps>) => {
  const entries = new Map<string, Entry>()
  let lastId = 0
  const verified = ({ id, mappedLine }: Entry, { lineNumber }: Cdp.Debugger.Location): Dap.Breakpoint => ({
    id,
    verified: true,
    line: mappedLine ?? lineNumber + 1
  })

  /** The inspector takes a condition that does not parse for one that is false. */
  const syntaxErrorOf = (expression: string) =>
    Effect.map(
      call<Cdp.Runtime.CompileScriptResponse>("Runtime.compileScript", {
        expression,
        sourceURL: "",
        persistScript: false
      }),
      ({ exceptionDetails: fault }) => fault && (fault.exception?.description?.split("\n")[0] ?? fault.text)
    )

  const set = Effect.fnUntraced(function*({ breakpoints = [], source: { path = "" } }: Dap.SetBreakpointsArguments) {
    for (const [breakpointId, entry] of entries) {
      if (entry.path === path && entries.delete(breakpointId)) {
        yield* call("Debugger.removeBreakpoint", { breakpointId })
      }
    }
    const builtAt = yield* maps.builtFrom(path)
    return yield* Effect.forEach(
      breakpoints,
      Effect.fnUntraced(function*({ condition, line }) {
        const id = ++lastId
        let answer: Dap.Breakpoint = {
          id,
          verified: false,
          message: "its file is not loaded, or has no code from there on"
        }
        const fault = condition && (yield* syntaxErrorOf(condition))
        if (fault) return { id, verified: false, message: `its condition does not parse (${fault})` }
        for (const spot of [{ path, line, column: 0 }, ...builtAt(line)]) {
          const made = yield* call<Cdp.Debugger.SetBreakpointByUrlResponse>("Debugger.setBreakpointByUrl", {
            urlRegex: urlPattern(spot.path),
            lineNumber: spot.line - 1,
            columnNumber: spot.column,
            condition
          }).pipe(Effect.orElseSucceed(() => undefined))
          if (!made) continue
          const entry = { id, path, mappedLine: spot.path === path ? undefined : (yield* maps.original(spot)).line }
          entries.set(made.breakpointId, entry)
          if (made.locations[0]) answer = verified(entry, made.locations[0])
        }
        return answer
      })
    )
  })

  const resolved = ({ breakpointId, location }: Cdp.Debugger.BreakpointResolvedEvent) => {
    const entry = entries.get(breakpointId)
    return entry && verified(entry, location)
  }
  return { set, resolved }
}

/** Which characters of a path are escaped in a script's address depends on the loader and on Node's version. */
const urlPattern = (path: string) =>
  `^(file://)?${
    path.replace(
      /[^\w/]/gu,
      (character) =>
        `(${character.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")}|${
          Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&")
        })`
    )
  }($|\\?)`
