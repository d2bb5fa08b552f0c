import { layerMemoryWorkspace, makeTempFolder, scriptedModel } from "@mortise/testing"
import { spawnSync } from "node:child_process"
import { onTestFinished } from "vitest"
import { createAgent } from "../src/index.ts"

/** The standard agent in a new folder, or with `inMemory` over the same files in memory. */
export const start = async (files = {}, { inMemory, ...options } = {}) => {
  const folder = makeTempFolder(inMemory ? {} : files)
  const agent = await createAgent({
    cwd: folder.root,
    home: folder.home,
    profile: "trusted",
    model: scriptedModel([]).layer,
    // The skills of whoever runs the tests stay out of the prompt.
    ...(options.model && { env: { ...process.env, HOME: folder.home } }),
    ...(inMemory && { workspace: layerMemoryWorkspace(files) }),
    ...options
  })
  onTestFinished(() => agent.close().finally(() => folder.remove()))
  /** Closes it, and opens its session again with other options. */
  const reopen = async (changed) => {
    await agent.close()
    return start({}, { ...options, cwd: folder.root, home: folder.home, resume: agent.sessionId, ...changed })
  }
  return {
    ...agent,
    reopen,
    home: folder.home,
    root: folder.root,
    output: async (name, args) => (await agent.callTool(name, args)).content
  }
}

export const hasBubblewrap = spawnSync("bwrap", "--unshare-all --ro-bind / / --proc /proc true".split(" ")).status === 0

export const call = (name, args = {}) => ({ calls: [{ name, args }] })
export const write = (path, content) => call("write_file", { path, content })
