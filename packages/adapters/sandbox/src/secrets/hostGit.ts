/** Asks git about a repository from outside the sandbox. None of the questions starts a program that a setting names. */
import { spawn } from "node:child_process"
import { findProgram, type ProgramPlace, trustedEnvironment } from "../programs.ts"

interface Question {
  readonly cwd: string
  readonly args: ReadonlyArray<string>
  readonly input?: string
  readonly env?: Readonly<Record<string, string>>
  /** Takes the output as it comes, which is then not kept. */
  readonly onOutput?: (bytes: Buffer) => void
}

/** What git printed before it ended, however that came about. */
export type HostGit = (question: Question) => Promise<{ readonly output: Buffer; readonly isWhole: boolean }>

const TIMEOUT_MS = 20_000
const SETTINGS = ["core.fsmonitor=", "core.hooksPath=/dev/null", "core.splitIndex=false", "core.quotePath=false"]
const OWN_VARIABLES = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|NAMESPACE|\w+_PATHSPECS)$/

export const makeHostGit = (place: ProgramPlace): HostGit => ({ args, cwd, env, input = "", onOutput }) =>
  new Promise((resolve) => {
    const pieces: Array<Buffer> = []
    const end = (isWhole: boolean) => resolve({ output: Buffer.concat(pieces), isWhole })
    const git = findProgram("git", place)
    if (git === undefined) return end(false)
    const inherited = Object.entries(trustedEnvironment(place)).filter(([name]) => !OWN_VARIABLES.test(name))
    const child = spawn(git, ["--literal-pathspecs", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd,
      // A partial clone would otherwise fetch what it lacks.
      env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_ALLOW_PROTOCOL: "", ...env },
      stdio: ["pipe", "pipe", "ignore"]
    })
    const timer = setTimeout(() => child.kill("SIGKILL"), TIMEOUT_MS).unref()
    child.on("error", () => end(false)).on("close", (code) => {
      clearTimeout(timer)
      end(code === 0)
    })
    child.stdout.on("data", onOutput ?? ((bytes: Buffer) => pieces.push(bytes)))
    child.stdin.on("error", () => {}).end(input)
  })
