/** Between the files that people edit and the built ones that Node runs. Lines count from 1, and columns from 0. */
import {
  eachMapping,
  FlattenMap,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  type TraceMap
} from "@jridgewell/trace-mapping"
import type { Workspace } from "@mortise/core"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"

export interface Spot {
  readonly path: string
  readonly line: number
  readonly column: number
}

const SCRIPT = /\.[cm]?js$/
const MAX_FOLDERS = 20_000
const MAX_MAPS = 2000
const MAX_BYTES = 64 * 1024 * 1024

export const pathOf = (url: string): string => (url.startsWith("file:///") ? fileURLToPath(url) : url)

export const makeSourceMaps = (workspace: Workspace["Service"]) => {
  const maps = new Map<string, TraceMap | undefined>()
  const read = (path: string) =>
    Effect.flatMap(workspace.resolve(path), (inside) => workspace.read(inside, { offset: 0, length: MAX_BYTES })).pipe(
      Effect.map((bytes) => new TextDecoder().decode(bytes))
    )

  const load = Effect.fnUntraced(
    function*(script: string) {
      const code = yield* read(script)
      const link = /^\/\/# sourceMappingURL=(\S+)/.exec(code.slice(code.lastIndexOf("//# sourceMappingURL=")))?.[1]
      if (link === undefined) return undefined
      const isInline = link.startsWith("data:")
      const url = new URL(isInline ? "" : link, pathToFileURL(script)).href
      const json = isInline
        ? Buffer.from(link.slice(link.indexOf(",") + 1), "base64").toString()
        : yield* read(pathOf(url))
      return new FlattenMap(json, url)
    },
    Effect.catchDefect(Effect.fail),
    Effect.orElseSucceed(() => undefined)
  )

  const mapOf = (script: string) =>
    maps.has(script) || !SCRIPT.test(script)
      ? Effect.succeed(maps.get(script))
      : Effect.tap(load(script), (map) => Effect.sync(() => maps.set(script, map)))

  const original = Effect.fnUntraced(function*(spot: Spot): Effect.fn.Return<Spot> {
    const map = yield* mapOf(spot.path)
    if (!map) return spot
    const before = originalPositionFor(map, spot)
    const found = before.source === null ? originalPositionFor(map, { ...spot, bias: LEAST_UPPER_BOUND }) : before
    return found.source === null ? spot : { path: pathOf(found.source), line: found.line, column: found.column }
  })

  /** Breakpoints must be in place before a script runs, so built files are looked for rather than waited for. */
  const builtFrom = Effect.fnUntraced(function*(path: string) {
    const found: Array<(line: number) => Array<Spot>> = []
    for (const script of SCRIPT.test(path) ? [] : candidates(workspace.root, Path.parse(path).name)) {
      const map = yield* mapOf(script)
      const source = map?.resolvedSources.find((url) => pathOf(url) === path)
      if (!map || source === undefined) continue
      found.push((line) => {
        let best: (Spot & { readonly from: number }) | undefined
        eachMapping(map, (it) => {
          if (it.source !== source || it.originalLine < line || it.originalLine >= (best?.from ?? Infinity)) return
          best = { path: script, line: it.generatedLine, column: it.generatedColumn, from: it.originalLine }
        })
        return best ? [best] : []
      })
    }
    return (line: number) => found.flatMap((spotsOf) => spotsOf(line))
  })

  return { original, builtFrom }
}

/** Scripts of the same name, and those that have a map beside them, as bundles do. */
const candidates = (root: string, name: string) => {
  const [named, mapped, folders] = [[] as Array<string>, [] as Array<string>, [root]]
  for (const folder of folders) {
    for (const entry of list(folder)) {
      const path = Path.join(folder, entry.name)
      if (entry.isDirectory() && folders.length < MAX_FOLDERS && !/^(node_modules|\.git)$/.test(entry.name)) {
        folders.push(path)
      } else if (SCRIPT.test(path) && Path.parse(path).name === name) named.push(path)
      else if (/\.[cm]?js\.map$/.test(path)) mapped.push(path.slice(0, -4))
    }
  }
  return [...new Set([...named, ...mapped.slice(0, MAX_MAPS)])]
}

const list = (folder: string) => {
  try {
    return Fs.readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}
