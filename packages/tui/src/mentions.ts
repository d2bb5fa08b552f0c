/** What the menu offers for `@file` and `@symbol`. */
import { formatMention, mentionAt, splitRange } from "@mortise/core/display"
import { makeFileMatcher } from "@mortise/frontend/interactive"
import { Graphs } from "@mortise/tools-code"
import { listFiles } from "@mortise/tools-files"
import { Effect } from "effect"
import type { Session } from "./Session.ts"
import type { Completion } from "./Ui.ts"

const [MAX_FILES, MAX_SYMBOLS] = [6, 4]
const MIN_SYMBOL_LENGTH = 2

/** The files are listed when a mention begins, and the graph is asked in the background: no key waits for either. */
export const makeMentionMenu = (session: () => Session, onChange: () => void) => {
  let match: ReturnType<typeof makeFileMatcher> | undefined
  let last: {
    readonly query: string
    files?: ReadonlyArray<string>
    symbols: ReadonlyArray<{ id: string; kind: string }>
  } | undefined
  let listed: ReadonlyArray<string> = []
  let isSearching = false

  const refreshFiles = async () => {
    const paths = await session().run(Effect.orElseSucceed(listFiles("."), () => []))
    // In a large project, preparing the paths takes longer than listing them.
    if (match && paths.length === listed.length && paths.every((path, index) => path === listed[index])) return
    ;[listed, match] = [paths, makeFileMatcher(paths)]
    if (last) delete last.files
    onChange()
  }

  const searchSymbols = async () => {
    if (isSearching) return
    isSearching = true
    for (let asked; last && last !== asked && last.query.length >= MIN_SYMBOL_LENGTH;) {
      const { query } = asked = last
      const search = Effect.flatMap(
        Graphs.use((graphs) => graphs.current),
        (graph) => graph.search(query, { limit: MAX_SYMBOLS })
      )
      asked.symbols = await session().run(search).then(
        ({ items }) => items.filter(({ id }) => id.includes("#")),
        () => []
      )
      onChange()
    }
    isSearching = false
  }

  return (beforeCursor: string): ReadonlyArray<Completion> => {
    const typed = mentionAt(beforeCursor)
    // Enter must not replace it with an offer.
    const mention = typed && splitRange(typed.query) ? undefined : typed
    if (mention && !last) refreshFiles().catch(() => {})
    if (mention?.query !== last?.query) {
      last = mention && { query: mention.query, symbols: [] }
      if (!mention?.query.includes("/")) void searchSymbols()
    }
    if (!mention || !last) return []
    const offer = (target: string, detail?: string) => ({
      label: target,
      detail,
      value: `${formatMention(target)} `,
      length: mention.length
    })
    last.files ??= match?.(mention.query, MAX_FILES) ?? []
    return [...last.files.map((path) => offer(path)), ...last.symbols.map(({ id, kind }) => offer(id, kind))]
  }
}
