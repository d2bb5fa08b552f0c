/** Opens a graph, and joins each method of its API to the code that answers it. */
import * as Path from "node:path"
import type { CallOptions, CodeGraph, EdgeOptions, GitOptions, GraphOptions, QueryOptions } from "./api.ts"
import { checkOptions, count, oneOf, realFolder } from "./checkInput.ts"
import { makeReview } from "./diagnostics/review.ts"
import type { Diff } from "./git/readDiff.ts"
import { defaultHome } from "./home.ts"
import { makeDiffImpact } from "./impact/diffImpact.ts"
import { recordTests } from "./impact/record/recordTests.ts"
import { openTestRecord } from "./impact/record/TestRecord.ts"
import { impactOf } from "./impact/symbolImpact.ts"
import { makeWithSurvey } from "./impact/withSurvey.ts"
import { diskSource } from "./index/sources/disk.ts"
import { memorySource } from "./index/sources/memory.ts"
import type { Source } from "./index/sources/Source.ts"
import { makeWatcher } from "./index/sources/watch.ts"
import { withDefaults } from "./languages/defaults.ts"
import { LANGUAGES } from "./languages/index.ts"
import { makeLanguages } from "./languages/Languages.ts"
import type { Call, Calls } from "./model/answers.ts"
import { CONFIDENCES, GUESS, LIKELY } from "./model/confidence.ts"
import { GraphError } from "./model/GraphError.ts"
import { joinPath } from "./model/paths.ts"
import type { Range } from "./model/report.ts"
import { SYMBOL_KINDS } from "./model/SymbolKind.ts"
import { followCalls, wholeGraph } from "./query/calls.ts"
import { makeExplore } from "./query/explore/explore.ts"
import { MAX_ANSWER_BYTES } from "./query/explore/model.ts"
import { EXPORT_FORMATS, exportGraph } from "./query/exports.ts"
import type { Found } from "./query/Found.ts"
import { makeLeads, seemsUnused } from "./query/leads.ts"
import { allSymbols, mentionsOf } from "./query/listings.ts"
import { locate } from "./query/locate.ts"
import { makeMarks } from "./query/marks.ts"
import { indexFileOf, openSession, type View } from "./query/Session.ts"
import { statusOf } from "./query/status.ts"
import { findSymbol, inFile, searchSymbols } from "./query/symbols.ts"
import { partOfWord } from "./query/unindexed.ts"

const MAX_CODE_LENGTH = 200

/** Does no work until the first query, unless it is to watch. */
export const openGraph = (options: GraphOptions = {}): CodeGraph => {
  checkOptions(options)
  const given = options.source ?? (options.files && memorySource(options.files))
  const root = given ? Path.resolve(options.root ?? "/") : realFolder(options.root ?? ".")
  const disk = given ? undefined : diskSource(root)
  const source = given ?? disk as Source
  const index = given || options.home === false
    ? undefined
    : indexFileOf(Path.resolve(options.home ?? defaultHome()), root)
  const languages = makeLanguages([...LANGUAGES, ...withDefaults(options.languages ?? [])], options.frameworks)
  const session = openSession(index, {
    source,
    languages,
    backend: options.backend ?? "wasm",
    exclude: options.exclude,
    workers: options.workers,
    onProgress: options.onProgress
  })

  const toPath = (written: string) =>
    joinPath((Path.isAbsolute(written) ? Path.relative(root, written) : written).replaceAll("\\", "/"))
  const ask = <A>({ refresh = true }: QueryOptions, query: (view: View) => A) => session.run(query, refresh)
  // A folder's source keeps its listing, so the files that the index has no use for are listed by another.
  const otherFiles = given ?? diskSource(root)
  const listOthers = async () => otherFiles.list((path) => !session.isWanted(path) && !options.exclude?.(path))
  const codebase = { source, languages, list: session.list, listOthers, toPath, run: session.run }
  const weakest = ({ confidence = "guess" }: EdgeOptions) => oneOf("confidence", CONFIDENCES, confidence)

  const gapsTo = ({ unindexed }: View, { symbol }: Found) => unindexed.users([symbol])
  const otherUses = (view: View, found: Found, each: EdgeOptions): Pick<Calls, "usedBy" | "unindexed"> => {
    // A method's name on an unknown receiver is a call, and `callers` has its own rule for guessing those.
    const level = Math.min(CONFIDENCES.indexOf(weakest(each)), found.symbol.kind === "field" ? GUESS : LIKELY)
    const usedBy = mentionsOf(view.sql, languages, found, { weakest: level, limit: count("limit", each.limit ?? 50) })
    return { ...usedBy.total > 0 && { usedBy }, ...gapsTo(view, found) }
  }
  const leadsTo = makeLeads(languages, options.exclude)
  const calls =
    (side: "caller" | "target", more: typeof otherUses) =>
    async (reference: string, each: CallOptions = {}): Promise<Calls> => {
      const { items, readLeads, textsOf, ...rest } = await ask(each, (view) => {
        const found = findSymbol(view, reference, toPath)
        const [depth, limit] = [count("depth", each.depth ?? 1), count("limit", each.limit ?? 50)]
        const page = followCalls(view, found, { depth, limit, side, weakest: weakest(each) })
        const answer = { symbol: found.symbol, ...depth > 1 && { depth }, ...page, ...more(view, found, each) }
        const isDoubted = side === "caller" && seemsUnused(answer)
        return { ...answer, readLeads: isDoubted ? leadsTo(view, found) : undefined, textsOf: view.textsOf }
      })
      const texts = await textsOf(items.map(({ caller }) => caller.file))
      const codeOf = ({ caller, line, name }: Call) =>
        shorten(texts.get(caller.file)?.lines(line, line).trim() ?? "", name)
      const leads = await readLeads?.()
      return { ...rest, items: items.map((call) => ({ ...call, code: codeOf(call) })), ...leads && { leads } }
    }

  const review = makeReview({ backend: options.backend ?? "wasm", languages, session, source })
  const explore = makeExplore(session)
  const marks = makeMarks(session, source)
  const record = openTestRecord(index?.replace(/\.db$/, ".tests.db"))
  const withSurvey = makeWithSurvey({ languages, record, session, source })
  const diffImpact = makeDiffImpact({ languages, session, source, withSurvey })

  const watcher = disk && options.watch ? makeWatcher(() => refreshWatched()) : undefined
  const refreshWatched = (): void => {
    const work = session.run(({ refreshed }) => {
      watcher?.watch(disk?.folders() ?? [])
      return refreshed
    })
    work.then((refreshed) => {
      if (typeof options.watch === "function" && refreshed.parsed + refreshed.removed > 0) options.watch(refreshed)
    }, () => {
      // The next query meets the same failure, and has someone to tell.
    })
  }
  if (watcher) refreshWatched()

  /** A range that ends at a commit is put to a graph of that commit's files. */
  const ofCommits = new Set<CodeGraph>()
  const inRange = async <A>(
    written: string,
    { env = process.env }: GitOptions,
    use: (graph: CodeGraph, diff: Diff, range: Range) => Promise<A>
  ): Promise<A> => {
    if (given) throw new GraphError("invalid", "A git ref needs a graph of a folder. Give the changes themselves.")
    const { overRange } = await import("./report/overRange.ts")
    return overRange(written, { root, env, isCode: session.isCode, exclude: options.exclude }, async (diff, range) => {
      session.throwIfClosed()
      if (!diff.source) return use(self, diff, range)
      const graph = openGraph({ ...options, source: diff.source, watch: false })
      ofCommits.add(graph)
      return use(graph, diff, range).finally(() => {
        ofCommits.delete(graph)
        return graph.close()
      })
    })
  }

  const self: CodeGraph = {
    explore: async (query, each = {}) =>
      explore(query, {
        ...each,
        path: toPath(each.path ?? ""),
        limit: count("limit", each.limit ?? 15),
        maxBytes: count("maxBytes", each.maxBytes ?? MAX_ANSWER_BYTES)
      }),
    search: (query, each = {}) =>
      ask(each, ({ sql, unindexed }) => {
        const [words, kind] = [query.slice(0, 500), each.kind && oneOf("kind", SYMBOL_KINDS, each.kind)]
        return {
          ...searchSymbols(sql, words, { kind, limit: count("limit", each.limit ?? 50), toPath }),
          ...unindexed.declaring(partOfWord(words))
        }
      }),
    symbols: ({ kind, limit = 50, refresh } = {}) =>
      ask({ refresh }, ({ sql }) => allSymbols(sql, kind && oneOf("kind", SYMBOL_KINDS, kind), count("limit", limit))),
    async node(reference, each = {}) {
      const [{ symbol }, textsOf] = await ask(
        each,
        (view) => [findSymbol(view, reference, toPath), view.textsOf] as const
      )
      const last = Math.min(symbol.endLine, symbol.startLine + count("limit", each.limit ?? 300) - 1)
      const texts = await textsOf([symbol.file])
      return { symbol, source: texts.get(symbol.file)?.lines(symbol.startLine, last) ?? "" }
    },
    callers: calls("caller", otherUses),
    callees: calls("target", ({ unindexed }, found) => unindexed.callees(found)),
    mentions: (reference, each = {}) =>
      ask(each, (view) => {
        const found = findSymbol(view, reference, toPath)
        const limit = count("limit", each.limit ?? 50)
        const { items, total } = mentionsOf(view.sql, languages, found, { weakest: LIKELY, limit })
        return { items: items.map(({ symbol }) => symbol), total, ...gapsTo(view, found) }
      }),
    references: async (reference, { limit = 50 } = {}) =>
      (await import("./query/references/references.ts")).findReferences(codebase, reference, count("limit", limit)),
    rename: async (reference, newName) =>
      (await import("./refactor/rename.ts")).planRename(codebase, reference, newName),
    changeSignature: async (reference, parameters) =>
      (await import("./refactor/signature/changeSignature.ts")).planSignature(codebase, reference, parameters),
    moveSymbol: async (reference, to) =>
      (await import("./refactor/moves/moveSymbol.ts")).planSymbolMove(codebase, reference, to),
    mendImports: async (from, to, { assets = [] } = {}) =>
      (await import("./refactor/moves/moveFile.ts")).planImportMending(codebase, { from, to }, assets),
    replaceStructure: async (query) =>
      (await import("./refactor/structure/replace.ts")).planReplacement(codebase, query),
    impact: (reference, each = {}) =>
      ask(
        each,
        (view) =>
          impactOf(view, languages, findSymbol(view, reference, toPath), {
            depth: count("depth", each.depth ?? 3),
            weakest: weakest(each),
            limit: count("limit", each.limit ?? 50)
          })
      ),
    diffImpact: async (changes, each = {}) =>
      typeof changes === "string" ?
        inRange(changes, {}, (graph, diff) => graph.diffImpact(diff.changes, each)) :
        diffImpact(changes, {
          depth: count("depth", each.depth ?? 3),
          weakest: CONFIDENCES.indexOf(weakest(each)),
          limit: count("limit", each.limit ?? 50)
        }),
    async recordTests(run, since) {
      const { changes, unknown } = await marks.changesSince(since)
      const listed = new Set((await session.list()).files.map(({ path }) => path))
      const editedMeanwhile = new Set([...changes.map(({ path }) => path), ...unknown])
      await recordTests({ languages, record, source }, run, { listed, editedMeanwhile })
    },
    review: async (changes, each = {}) =>
      typeof changes === "string"
        ? inRange(changes, {}, (graph, diff) => graph.review(diff.changes, each))
        : review(changes, { ...each, waitMs: count("waitMs", each.waitMs ?? Infinity) }),
    async report(changes = "HEAD", each = {}) {
      if (typeof changes === "string") {
        const { withRange } = await import("./report/overRange.ts")
        return inRange(
          changes,
          each,
          async (graph, diff, range) => withRange(await graph.report(diff.changes, each), diff, range)
        )
      }
      const { makeReport } = await import("./report/makeReport.ts")
      return makeReport(
        { ...self, backend: options.backend ?? "wasm", languages, session, source, withSurvey },
        changes,
        each.impactLimit
      )
    },
    mark: ({ content = true } = {}) => marks.mark(content),
    changesSince: marks.changesSince,
    covers: async (paths) => session.covers(paths.map(toPath)),
    locate: (paths, { name } = {}) => session.runIfReady((view) => locate(view, paths.map(toPath), name)),
    outline: (path) =>
      ask({}, ({ listing, sql }) => {
        const [file, ...symbols] = inFile(sql, toPath(path))
        if (file) return symbols.map(({ symbol }) => symbol)
        const note = statusOf(sql, listing).notes.find((each) => each.file === toPath(path))
        throw new GraphError(
          "unknown",
          `${path} is not indexed: ${
            note?.reason ?? "it does not exist, is ignored, or is in a language that the graph lacks"
          }.`
        )
      }),
    imports: async (path, { limit = 50 } = {}) =>
      (await import("./query/imports/list.ts")).importsOf(codebase, path, count("limit", limit)),
    importers: async (path, { limit = 50 } = {}) =>
      (await import("./query/imports/list.ts")).importersOf(codebase, path, count("limit", limit)),
    structure: async (query) =>
      (await import("./query/structure/search.ts")).searchStructure(codebase, query, count("limit", query.limit ?? 50)),
    architecture: async (section = "all") =>
      (await import("./query/architecture/describe.ts")).describeArchitecture(codebase, section),
    modules: async (path = "") => (await import("./query/modules/modules.ts")).describeModules(codebase, path),
    dependencyLines: async (from, to, { limit = 50 } = {}) =>
      (await import("./query/modules/modules.ts")).dependencyLines(codebase, {
        from,
        to,
        limit: count("limit", limit)
      }),
    revision: () => ask({}, ({ store }) => store.generation() ?? ""),
    status: () => ask({}, ({ listing, sql }) => ({ index, ...statusOf(sql, listing) })),
    export: (format, write) =>
      ask({}, (view) => {
        for (const text of exportGraph(wholeGraph(view), oneOf("format", EXPORT_FORMATS, format))) write(text)
      }),
    refresh: () => ask({}, ({ refreshed }) => refreshed),
    async close() {
      await Promise.all([session, ...ofCommits].map((each) => each.close()))
      watcher?.watch([])
      record.close()
    }
  }
  return self
}

const shorten = (code: string, name: string) => {
  const start = code.length > MAX_CODE_LENGTH ? Math.max(0, code.indexOf(name) - MAX_CODE_LENGTH / 4) : 0
  return `${start > 0 ? "…" : ""}${code.slice(start, start + MAX_CODE_LENGTH).toWellFormed()}${
    start + MAX_CODE_LENGTH < code.length ? "…" : ""
  }`
}
