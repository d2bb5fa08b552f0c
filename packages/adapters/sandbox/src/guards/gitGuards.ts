/** The files through which a command could make the user's next git command run code. */
import { isInertGitSetting, Paths } from "@mortise/core"
import * as Path from "node:path"
import { entryAt, homeFolder, isFile, locate, namesIn, readSmall } from "../paths.ts"
import type { ProgramPlace } from "../programs.ts"
import type { GitSettings } from "../repositories/gitSettings.ts"
import type { Repository } from "../repositories/Repository.ts"
import { hooksIn } from "../repositories/risks.ts"
import type { CodeTracer } from "./CodeTracer.ts"
import type { Cause, Guard } from "./Guard.ts"

const SETTINGS: Cause = { reason: "git takes its settings from there", liftedBy: "all" }
const HOOK: Cause = { reason: "git runs it as a hook or from one", liftedBy: "all" }
const PROGRAM: Cause = { reason: "git's settings make it run", liftedBy: "all" }

/** Hook managers, and the tools that hooks most often hand over to. */
const MANAGER_SETTINGS = new RegExp(
  `^(${
    [
      /\.(husky|lefthook(-local)?|git-hooks|githooks)/,
      /\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)/,
      /\.pre-commit-config\.ya?ml|prek\.toml|(\.local)?[.-]overcommit\.yml|hk\.pkl|captainhook\.json|grumphp\.yml/,
      /\.(husky|lintstaged|commitlint)rc(\.(json|ya?ml|[cm]?[jt]s))?/,
      /(husky|lint-staged|commitlint)\.config\.[cm]?[jt]s|\.?simple-git-hooks\.(json|[cm]?js)/
    ].map(({ source }) => source).join("|")
  })$`,
  "i"
)
/** These can also be set up in package.json. */
const JS_MANAGER = /husky|yorkie|ghooks|lint-staged|node_modules/
const HOOK_NAME = /^((pre|post|prepare)-[a-z-]+|[a-z]+-msg|update|reference-transaction|push-to-checkout)$/

/** What git starts unless it is told otherwise. */
const HELPERS = ["git", "git-lfs", "ssh", "gpg", "less", "sh", "bash"]
const PROGRAM_VARIABLES = `GIT_SSH GIT_SSH_COMMAND GIT_ASKPASS SSH_ASKPASS GIT_EXTERNAL_DIFF GIT_SEQUENCE_EDITOR
  GIT_PROXY_COMMAND`.split(/\s+/)

interface Tools {
  readonly place: ProgramPlace
  readonly git: GitSettings
  readonly tracer: CodeTracer
}

/** What these files lead to is added to the tracer's guards. */
export const gitGuards = (
  repository: Repository,
  tools: Tools,
  { isOwn }: { readonly isOwn: boolean }
): Array<Guard> => {
  const { common, gitFolder, top } = repository
  const { git, place, tracer } = tools
  const shared = git.shared()
  const own = git.from([`${common}/config`, `${gitFolder}/config.worktree`])
  const settings = [...shared.settings, ...own.settings]
  const pathsFor = (wanted: string) =>
    settings.filter(({ key, value }) => key === wanted && value !== "")
      .map(({ value }) => locate(value, { ...place, root: top }))

  const origin = { cause: PROGRAM, cwd: top }
  for (const name of HELPERS) tracer.program(name, origin)
  for (const command of PROGRAM_VARIABLES.flatMap((name) => place.env[name] ?? [])) tracer.commands(command, origin)
  for (const { key, value } of settings) {
    // An alias without the mark is only a list of git's own arguments.
    const isCommand = key.startsWith("alias.")
      ? value.startsWith("!")
      : !isInertGitSetting(key) && !NO_COMMAND.test(key)
    if (isCommand) tracer.commands(value.replace(/^!/, ""), origin)
  }

  const hookFolders = [`${common}/hooks`, ...pathsFor("core.hookspath")]
    // Husky's own scripts lie in `_`, and run those of the folder above.
    .flatMap((folder) => (Path.basename(folder) === "_" ? [folder, Path.dirname(folder)] : [folder]))
  const isAroundProject = (folder: string) => Paths.isWithin(top, folder)
  const isHookName = (name: string) => HOOK_NAME.test(name)
  const hooks = hookFolders.flatMap((folder) =>
    hooksIn(folder).filter((path) => !isAroundProject(folder) || isHookName(Path.basename(path)))
  ).filter((path) => !entryAt(path)?.isDirectory() && !/\/\.gitignore$|\.md$/.test(path))
  for (const path of hooks) tracer.file(path, { cause: HOOK, cwd: top })

  // The others' are left out, so that those worktrees can still be removed.
  const pointers = gitFolder === common ? ["commondir"] : ["commondir", "gitdir"]
  const dotGit = `${top}/.git`
  const isPointer = entryAt(dotGit)?.isDirectory() === false
  return [
    ...[...own.files, ...pointers.map((name) => `${gitFolder}/${name}`), `${common}/commondir`]
      .map((path) => ({ path, ...SETTINGS })),
    ...isPointer ? [{ path: dotGit, ...SETTINGS, liftedBy: undefined }] : [],
    ...hookFolders.map((path): Guard =>
      isAroundProject(path) ? { path, ...HOOK, names: isHookName } : { path, ...HOOK, isReserved: isOwn }
    ),
    ...pathsFor("init.templatedir").map((path) => ({ path, ...HOOK })),
    ...managerGuards(top, hooks, tracer)
  ]
}

/** Their values are paths or addresses of what is no program. */
const NO_COMMAND =
  /^(core\.(worktree|hookspath|\w+file)|commit\.template|blame\..*|(safe|url|http|lfs|maintenance)\..*)$/s

/** Until a hook is installed they start nothing, so an approved command such as a generator may write them. */
const managerGuards = (top: string, hooks: ReadonlyArray<string>, tracer: CodeTracer): Array<Guard> => {
  const isLive = hooks.length > 0
  const cause: Cause = { reason: "a hook manager takes commands from there", liftedBy: isLive ? "all" : "dependencies" }
  const names = (name: string) => MANAGER_SETTINGS.test(name)
  const present = namesIn(top).filter(names).map((name) => `${top}/${name}`)
  if (isLive) { for (const path of present.filter(isFile)) tracer.file(path, { cause, cwd: top }) }
  const readsManifest = hooks.some((path) => JS_MANAGER.test(path) || JS_MANAGER.test(readSmall(path) ?? ""))
  return [
    { path: top, names, ...cause },
    ...present.map((path) => ({ path, ...cause })),
    ...readsManifest ? [{ path: `${top}/package.json`, ...cause, liftedBy: "dependencies" as const }] : []
  ]
}

/** The user's own files, which a command can reach if it runs in the home folder, or in a repository of dotfiles. */
export const userGuards = ({ git, place }: Tools): Array<Guard> => [
  ...git.shared().files.map((path) => ({ path, ...SETTINGS })),
  ...[".huskyrc", ".config/husky"].map((name) => ({ path: `${homeFolder(place)}/${name}`, ...HOOK })),
  ...START_UP_FILES.map((name): Guard => ({
    path: `${homeFolder(place)}/${name}`,
    reason: "your shell runs it when it starts",
    liftedBy: "all"
  }))
]

const START_UP_FILES = ".profile .bashrc .bash_profile .bash_aliases .zshenv .zprofile .zshrc .config/fish".split(" ")
