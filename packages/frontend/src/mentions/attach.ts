/** What a prompt with `@file`, `@file:10-20`, `@symbol` or the path of an image carries to the model. */
import { Dispatcher, type Image, Limits, orUndefined, type Prompt, Secrets, Workspace } from "@mortise/core"
import { mentionsIn, splitRange } from "@mortise/core/display"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import { imageOf } from "../imageOf.ts"
import { imagePathsIn } from "./imagePaths.ts"

const MAX_ATTACHED = 10

interface MentionOptions {
  /** The user's own part of the text, where the rest comes from a command's file. Only there does an image's path count. */
  readonly typed?: string | undefined
  /** Leaves out a secret file, rather than leave that to policy. */
  readonly withoutSecrets?: boolean
  /** What the user is told of a read that failed. */
  readonly reasonOf?: (error: string) => string
}

/** Mentions are read by ordinary calls, so policy has its say and the model may edit what it was shown. */
export const withMentions = Effect.fnUntraced(
  function*(text: string, warn: (message: string) => void, options: MentionOptions = {}) {
    const { reasonOf = (error) => error.slice(0, 300), typed = text, withoutSecrets } = options
    const [workspace, dispatcher, { maxImageBytes }] = [yield* Workspace, yield* Dispatcher, yield* Limits]
    const attached: Array<string> = []
    const images: Array<Image> = []
    const read = new Set<string>()
    const mentioned = [...new Set(mentionsIn(text))]
    if (mentioned.length > MAX_ATTACHED) warn(`Only the first ${MAX_ATTACHED} mentions are attached.`)

    const typeOf = (path: string) =>
      workspace.resolve(path).pipe(
        Effect.flatMap((real) => workspace.stat(real)),
        Effect.map((stat) => stat?.type),
        Effect.catch(({ reason }) => Effect.succeed(reason === "OutsideRoot" ? typeOutside(path) : undefined))
      )
    /** Reading it will ask. An image is attached further down, and `@/lib` is an alias rather than a folder. */
    const typeOutside = (path: string) => {
      const file = Path.resolve(workspace.root, path.replace(/^~(?=\/)/, homedir))
      return !imagePathsIn(typed).includes(path) && orUndefined(() => Fs.statSync(file).isFile()) ? "file" : undefined
    }
    const callFor = Effect.fnUntraced(function*(target: string) {
      const type = yield* typeOf(target)
      if (type) return { name: type === "directory" ? "ls" : "read_file", arguments: { path: target } }
      const range = splitRange(target)
      if (range && (yield* typeOf(range.path))) {
        const { from, path, to } = range
        return { name: "read_file", arguments: { path, start_line: from, ...(to !== undefined && { end_line: to }) } }
      }
      const isSymbol = target.includes("#") && (yield* typeOf(target.slice(0, target.lastIndexOf("#"))))
      return isSymbol ? { name: "codegraph_node", arguments: { id: target } } : undefined
    })
    const isSecret = Effect.fnUntraced(function*(path: string) {
      const files = yield* (yield* Secrets).filesIn(workspace.root)
      return files.isSecret(yield* Effect.orElseSucceed(workspace.resolve(path), () => path))
    })
    for (const target of mentioned.slice(0, MAX_ATTACHED)) {
      const call = yield* callFor(target)
      if (
        call && withoutSecrets && (yield* isSecret(call.arguments.path ?? target.slice(0, target.lastIndexOf("#"))))
      ) {
        warn(`@${target} is not attached: it may hold credentials.`)
        continue
      }
      const result = call && (yield* dispatcher.call({ id: randomUUID(), ...call }))
      if (result?.isError) warn(`@${target} is not attached: ${reasonOf(result.content)}`)
      if (!result || result.isError) continue
      read.add(target)
      attached.push(`@${target}\n${result.content}`)
      images.push(...result.images ?? [])
    }

    // A screenshot seldom lies in the project, and it is the user who names it.
    for (const given of new Set(imagePathsIn(typed).filter((path) => !read.has(path)).slice(0, MAX_ATTACHED))) {
      const file = Path.resolve(workspace.root, given)
      const stats = yield* Effect.orElseSucceed(Effect.try(() => Fs.statSync(file)), () => undefined)
      if (!stats?.isFile()) continue
      const bytes = stats.size > maxImageBytes
        ? undefined
        : yield* Effect.orElseSucceed(Effect.try(() => Fs.readFileSync(file)), () => undefined)
      const image = bytes && imageOf(bytes)
      if (image) images.push(image)
      else if (bytes) warn(`${given} is not attached: it is no PNG, JPEG, GIF or WebP image.`)
      else warn(`${given} is not attached: it cannot be read, or is over ${maxImageBytes >> 20} MiB.`)
    }
    return {
      text,
      ...(attached.length > 0 && { attached: attached.join("\n\n") }),
      ...(images.length > 0 && { images })
    } satisfies Prompt
  }
)
