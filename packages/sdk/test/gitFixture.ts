import { makeTempFolder, scriptedModel } from "@mortise/testing"
import { execFileSync, spawnSync } from "node:child_process"
import * as Path from "node:path"
import { expect, onTestFinished } from "vitest"
import { createAgent } from "../src/index.ts"

export const has = (program, ...args) => spawnSync(program, args).status === 0

/**
 * An agent in a repository whose first commit holds `files`. With `sub`, its root is that folder.
 * `env` reaches only the agent's commands, and `sh` runs at the top of the repository.
 */
export const startRepository = async (files, { env = {}, init = true, sub = ".", ...options } = {}) => {
  const folder = makeTempFolder(files)
  const base = Path.dirname(folder.root)
  const clean = {
    PATH: process.env.PATH,
    HOME: base,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: base,
    GIT_AUTHOR_NAME: "Tést Author",
    GIT_AUTHOR_EMAIL: "author@example.com",
    GIT_AUTHOR_DATE: "2024-03-15T23:30:00-0330",
    GIT_COMMITTER_NAME: "Test Committer",
    GIT_COMMITTER_EMAIL: "committer@example.com",
    GIT_COMMITTER_DATE: "2024-03-15T12:00:00Z"
  }
  const sh = (script, cwd = folder.root) =>
    execFileSync("bash", ["-ec", script], { cwd, env: clean, encoding: "utf8", stdio: "pipe" })
  if (init) sh("git init -q -b main; git add -A; git commit -q --allow-empty -m first")
  const agent = await createAgent({
    cwd: Path.join(folder.root, sub),
    home: folder.home,
    profile: "trusted",
    model: scriptedModel([]).layer,
    env: { ...clean, ...env },
    ...options
  })
  onTestFinished(() => agent.close().finally(() => folder.remove()))
  const call = (isError) => async (name, args = {}) => {
    const result = await agent.callTool(name, args)
    expect(result, `${name} ${JSON.stringify(args)}: ${result.content}`).toMatchObject({ isError })
    return result.content
  }
  return { ...folder, sh, call: agent.callTool, ok: call(false), fails: call(true) }
}

export const CONFLICT = `git switch -qc other; echo theirs > a.txt; git commit -qam theirs
  git switch -q main; echo ours > a.txt; git commit -qam ours`
