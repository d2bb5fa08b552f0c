/** `mortise -p`: one task, with no questions asked. */
import { Agent, layerAgent } from "@mortise/sdk"
import { Effect } from "effect"
import { UsageError } from "../exit.ts"
import { follow, type OutputFormat, presenter } from "../output/formats.ts"
import { readPipedInput } from "../stdin.ts"
import { type SettingFlags, settingsOf } from "./settings.ts"

const NO_MODEL = `No model is configured. Name one with --model, or set MORTISE_MODEL:

  Anthropic    mortise -p "…" --model anthropic/NAME     (key in ANTHROPIC_API_KEY)
  OpenAI       mortise -p "…" --model openai/NAME        (key in OPENAI_API_KEY)
  Google       mortise -p "…" --model google/NAME        (key in GEMINI_API_KEY)
  Ollama       mortise -p "…" --model ollama/NAME
  DeepSeek     mortise -p "…" --model deepseek/NAME      (key in DEEPSEEK_API_KEY)
  OpenRouter   mortise -p "…" --model openrouter/NAME    (key in OPENROUTER_API_KEY)
  Any other    mortise -p "…" --model openai-compatible/NAME --base-url URL    (key, if any, in MORTISE_API_KEY)

"mortise doctor" then checks the set-up.`

interface Flags extends SettingFlags {
  readonly prompt: string | undefined
  readonly output: OutputFormat
  readonly continue: boolean
  readonly resume: string | undefined
  readonly from: string | undefined
  readonly contextWindow: number | undefined
  readonly maxSteps: number | undefined
  readonly maxRetries: number | undefined
  readonly stallTimeout: number | undefined
}

export const print = Effect.fnUntraced(
  function*({ output, prompt, stallTimeout, ...flags }: Flags) {
    const { model, ...settings } = yield* settingsOf(flags)
    if (model === undefined) return yield* new UsageError({ message: NO_MODEL })
    if (prompt === undefined) {
      return yield* new UsageError({ message: 'Give a task with -p, as in: mortise -p "fix the failing test"' })
    }

    if (flags.continue && flags.resume !== undefined) {
      return yield* new UsageError({ message: "Give --continue or --resume, not both." })
    }
    const resume = flags.continue || flags.resume
    if (flags.from !== undefined && resume === undefined) {
      return yield* new UsageError({ message: "--from needs --resume or --continue." })
    }

    const run = Effect.gen(function*() {
      const task = [prompt, yield* readPipedInput].filter((part) => part.trim() !== "").join("\n\n")
      if (task === "") {
        return yield* new UsageError({ message: "The prompt is empty. Give a task after -p, or pipe one in." })
      }
      yield* follow(presenter(output))
      yield* (yield* Agent).run(task)
    })
    const stallTimeoutMs = stallTimeout && stallTimeout * 1000
    yield* Effect.provide(
      Effect.scoped(run),
      layerAgent({ ...settings, model, resume, from: flags.from, stallTimeoutMs })
    )
  }
)
