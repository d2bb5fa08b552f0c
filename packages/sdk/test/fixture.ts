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
    ...(inMemory && { workspace: layerMemoryWorkspace(files) }),
    ...options
  })
  onTestFinished(() => agent.close().finally(() => folder.remove()))
  return { ...agent, root: folder.root, output: async (name, args) => (await agent.callTool(name, args)).content }
}

export const hasBubblewrap = spawnSync("bwrap", "--unshare-all --ro-bind / / --proc /proc true".split(" ")).status === 0
