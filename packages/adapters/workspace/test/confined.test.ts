import { Workspace } from "@mortise/core"
import { makeTempFolder } from "@mortise/testing"
import { Effect } from "effect"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { layerDiskWorkspace } from "../src/index.ts"

it.skipIf(process.platform !== "linux")("a confined workspace opens nothing through a linked folder", async () => {
  const { home, remove, root } = makeTempFolder({ "own/a": "own", "../other/a": "other" })
  onTestFinished(remove)
  Fs.symlinkSync("../other", `${root}/linked`)
  const layer = layerDiskWorkspace({ root, home, confinedTo: [root] })
  const use = (work) => Effect.runPromise(Effect.provide(Workspace.use(work), layer))
  expect(String(await use((it) => Effect.flatMap(it.at("own"), (own) => own.read("a"))))).toBe("own")
  expect(await use((it) => Effect.flip(it.read("linked/a")))).toMatchObject({ reason: "NotFound" })
  expect(await use((it) => Effect.flip(it.at("linked")))).toMatchObject({ reason: "NotFound" })
})
