/** The `Secrets` of a session below `trusted`. Nothing is read, and the masker does not load, until there is text to mask. */
import { type Effort, Secrets, type SecretSources } from "@mortise/core"
import { Context, Effect, Layer } from "effect"
import type { Masker } from "./Masker.ts"

/** What the masking stage needs besides `Secrets`. */
export interface Masking {
  readonly masker: Effect.Effect<Masker>
  /** The texts of these files and variables. */
  textsOf(root: string, names: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<string>>
}

export const Masking = Context.Reference<Masking | undefined>("@mortise/policy/Masking", {
  defaultValue: () => undefined
})

/** A look that takes longer than this is not repeated for every read. */
const SLOW_MS = 5
const REST_FACTOR = 20

/** Git's commands and tools, other than those that show no content. Walking the history takes time. */
const SHOWS_HISTORY = new RegExp(
  String
    .raw`(?<![.\w-])git (?!(status|add|branch|switch|commit|push|fetch|pull|remote|config|init|rev-parse|ls-files)\b)` +
    String.raw`|^git_(diff|show|blame)\b|diff --git `
)

export const layerSecrets = (sources: SecretSources): Layer.Layer<never> =>
  Layer.effectContext(Effect.gen(function*() {
    let loaded: Masker | undefined
    const load = Effect.promise(async () => {
      const { Masker } = await import("./Masker.ts")
      loaded = new Masker()
      return loaded
    })
    const masker = Effect.uninterruptible(yield* Effect.cached(load))

    // Each source is given once, so a look must not be dropped, nor overtaken by one that therefore finds nothing.
    let looks: Promise<unknown> = Promise.resolve()
    const learnFrom = Effect.fnUntraced(function*(look: () => ReturnType<SecretSources["changed"]>) {
      const learner = yield* masker
      const learnt = looks.then(look).then((found) => found.forEach((source) => learner.learn(source)))
      looks = learnt.catch(() => {})
      yield* Effect.promise(() => learnt)
    })

    const restsUntil = new Map<string, number>()
    const learnFiles = (root: string, effort: Effort) =>
      learnFrom(async () => {
        const start = performance.now()
        if (effort !== "full" && start < (restsUntil.get(root) ?? 0)) return []
        const found = await sources.changed(root, effort)
        const tookMs = performance.now() - start
        // The first look also reads every folder, so it says nothing of the next.
        const isSlow = restsUntil.has(root) && tookMs > SLOW_MS
        if (effort !== "quick") restsUntil.set(root, isSlow ? start + REST_FACTOR * tookMs : 0)
        return found
      })

    const learn = Effect.fnUntraced(function*(root: string, effort: Effort, activity = "") {
      yield* learnFiles(root, effort)
      if (SHOWS_HISTORY.test(activity)) yield* learnFrom(() => sources.committed(root, activity))
    })

    return Context.empty().pipe(
      Context.add(Secrets, {
        filesIn: (root) => Effect.promise(() => sources.filesIn(root)),
        learn,
        mask: (text, options) => loaded?.mask(text, options) ?? text,
        unmask: (text, original) => loaded?.unmask(text, original) ?? text
      }),
      Context.add(Masking, {
        masker,
        textsOf: (root, names) => Effect.promise(() => sources.textsOf(root, names))
      })
    )
  }))
