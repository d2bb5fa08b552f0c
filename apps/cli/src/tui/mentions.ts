/** `@file` and `@symbol`: what the menu offers for them, and what a prompt that has them carries to the model. */
import { Dispatcher, type Image, Limits, type Prompt, Workspace } from "@mortise/core"
import { Graphs } from "@mortise/tools-code"
import { listFiles } from "@mortise/tools-files"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { formatMention, imagePathsIn, makeFileMatcher, mentionAt, mentionsIn } from "./input/mentions.ts"
import type { Session } from "./Session.ts"
import type { Completion } from "./Ui.ts"

const [MAX_FILES, MAX_SYMBOLS, MAX_ATTACHED] = [6, 4, 10]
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
    const mention = mentionAt(beforeCursor)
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

const IMAGE_TYPES: Readonly<Record<string, string>> = {
  png: "png",
  jpg: "jpeg",
  jpeg: "jpeg",
  gif: "gif",
  webp: "webp"
}

/** Mentions are read by ordinary calls, so policy has its say and the model may edit what it was shown. */
export const promptOf = Effect.fnUntraced(function*(text: string, warn: (message: string) => void) {
  const [workspace, dispatcher, { maxImageBytes }] = [yield* Workspace, yield* Dispatcher, yield* Limits]
  const attached: Array<string> = []
  const images: Array<Image> = []
  const read = new Set<string>()
  const mentioned = [...new Set(mentionsIn(text))]
  if (mentioned.length > MAX_ATTACHED) warn(`Only the first ${MAX_ATTACHED} mentions are attached.`)

  const typeOf = (path: string) =>
    Effect.orElseSucceed(
      Effect.map(Effect.flatMap(workspace.resolve(path), (real) => workspace.stat(real)), (stat) => stat?.type),
      () => undefined
    )
  for (const target of mentioned.slice(0, MAX_ATTACHED)) {
    const type = yield* typeOf(target)
    const call = type
      ? { name: type === "directory" ? "ls" : "read_file", arguments: { path: target } }
      : target.includes("#") && (yield* typeOf(target.slice(0, target.lastIndexOf("#"))))
      ? { name: "codegraph_node", arguments: { id: target } }
      : undefined
    const result = call && (yield* dispatcher.call({ id: randomUUID(), ...call }))
    if (result?.isError) warn(`@${target} is not attached: ${result.content.slice(0, 300)}`)
    if (!result || result.isError) continue
    read.add(target)
    attached.push(`@${target}\n${result.content}`)
    images.push(...result.images ?? [])
  }

  // A screenshot seldom lies in the project, and it is the user who names it.
  for (const given of new Set(imagePathsIn(text).filter((path) => !read.has(path)).slice(0, MAX_ATTACHED))) {
    const file = Path.resolve(workspace.root, given)
    const stats = yield* Effect.orElseSucceed(Effect.try(() => Fs.statSync(file)), () => undefined)
    if (!stats?.isFile()) continue
    const bytes = stats.size > maxImageBytes
      ? undefined
      : yield* Effect.orElseSucceed(Effect.try(() => Fs.readFileSync(file)), () => undefined)
    if (bytes) {
      images.push({
        mediaType: `image/${IMAGE_TYPES[Path.extname(file).slice(1).toLowerCase()]}`,
        base64: bytes.toString("base64")
      })
    } else warn(`${given} is not attached: it cannot be read, or is over ${maxImageBytes >> 20} MiB.`)
  }
  return {
    text,
    ...(attached.length > 0 && { attached: attached.join("\n\n") }),
    ...(images.length > 0 && { images })
  } satisfies Prompt
})
