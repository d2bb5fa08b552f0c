/** From the flags that every command shares to the options of a run. */
import { readEffort } from "@mortise/core"
import { untrustedNote } from "@mortise/frontend"
import {
  addedFolderProblems,
  loadSettings,
  type Profile,
  repositoryOf,
  type SandboxSettings,
  type Settings
} from "@mortise/sdk"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { UsageError } from "../exit.ts"
import { showWarning } from "../output/progress.ts"
import { root } from "./root.ts"

export interface SettingFlags {
  readonly cwd: string | undefined
  readonly addDir: ReadonlyArray<string>
  readonly profile: Profile | undefined
  readonly sandbox: SandboxSettings["mode"]
  readonly tools: string | undefined
  readonly model: string | undefined
  readonly baseUrl: string | undefined
  readonly effort: string | undefined
  readonly maxOutputTokens: number | undefined
  readonly fallbackModel: string | undefined
  readonly subAgentModel?: string | undefined
  readonly compactionModel?: string | undefined
  readonly contextWindow?: number | undefined
  readonly maxSteps?: number | undefined
  readonly maxCost?: number | undefined
  readonly maxRetries?: number | undefined
}

const folderOf = ({ cwd }: SettingFlags) =>
  Effect.try({
    try: () => {
      Fs.opendirSync(cwd ?? ".").closeSync()
      return Path.resolve(cwd ?? ".")
    },
    catch: () =>
      new UsageError({
        message: `${cwd === undefined ? "The current folder" : `--cwd ${cwd}`} is not a folder that can be opened.`
      })
  })

/** For the commands that no setting bears on. */
export const projectFolder = Effect.flatMap(root, folderOf)

/** Whoever names a folder means that one. Whoever merely starts in one means the repository. */
export const placeOf = Effect.fnUntraced(function*(flags: SettingFlags) {
  const cwd = yield* folderOf(flags)
  const named = flags.addDir.map((folder) => (/^~(\/|$)/.test(folder) ? folder : Path.resolve(folder)))
  if (flags.addDir.includes("")) return yield* new UsageError({ message: "--add-dir needs a folder." })
  const problems = addedFolderProblems({ cwd, additionalDirectories: named })
  if (problems.length > 0) return yield* new UsageError({ message: problems.join("\n") })
  const repository = flags.cwd === undefined ? repositoryOf({ cwd }) : undefined
  return { cwd, additionalDirectories: repository === undefined ? named : [repository, ...named] }
})

export const toolNames = (flag: string): ReadonlyArray<string> => flag.split(/[\s,]+/).filter(Boolean)

const modelChoices = Effect.fnUntraced(function*(flags: SettingFlags) {
  const { compactionModel, fallbackModel, maxOutputTokens, subAgentModel } = flags
  const effort = flags.effort === undefined ? undefined : yield* Effect.mapError(
    Effect.fromResult(readEffort(flags.effort)),
    (problem) => new UsageError({ message: `--effort ${problem}` })
  )
  return {
    ...(effort && { effort }),
    ...(maxOutputTokens !== undefined && { maxOutputTokens }),
    ...(fallbackModel !== undefined && { fallbackModel }),
    ...(compactionModel !== undefined && { compactionModel }),
    ...(subAgentModel !== undefined && { subAgents: { model: subAgentModel } })
  }
})

/** The settings that the flags stand for. */
export const overridesOf = Effect.fnUntraced(function*(flags: SettingFlags): Effect.fn.Return<Settings, UsageError> {
  const { baseUrl, contextWindow, maxRetries, maxSteps, model, profile, sandbox, tools } = flags
  return {
    ...(model !== undefined && { model }),
    ...(baseUrl !== undefined && { baseUrl }),
    ...yield* modelChoices(flags),
    ...(contextWindow !== undefined && { contextWindow }),
    ...(maxSteps !== undefined && { maxSteps }),
    ...(flags.maxCost !== undefined && { maxCost: flags.maxCost }),
    ...(maxRetries !== undefined && { maxRetries }),
    ...(profile && { permissions: { profile } }),
    ...(sandbox && { sandbox: { mode: sandbox } }),
    ...(tools !== undefined && { tools: { load: toolNames(tools) } })
  }
})

export const load = Effect.fnUntraced(function*(flags: SettingFlags) {
  return yield* loadSettings(yield* placeOf(flags), yield* overridesOf(flags))
})

export const settingsOf = Effect.fnUntraced(function*(flags: SettingFlags) {
  const { needTrust, options } = yield* load(flags)
  if (needTrust.length > 0) showWarning({ type: "warning", message: untrustedNote(needTrust) })
  return options
})

export const settings = Effect.flatMap(root, settingsOf)
