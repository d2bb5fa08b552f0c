import { makeTempFolder } from "@mortise/testing"
import * as Fs from "node:fs"
import { dirname } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { findProgram, trustedEnvironment } from "../src/index.ts"

const program = { content: "#!/bin/sh\n", mode: 0o755 }

const setUp = () => {
  const folders = ["bin", "app/bin", "../cache", "../other/node_modules/.bin", "../system"]
  const files = Object.fromEntries(folders.map((folder) => [`${folder}/tool`, program]))
  const { remove, root } = makeTempFolder({ ...files, ".git/HEAD": "", "../links/other": "" })
  onTestFinished(remove)
  const base = dirname(root)
  Fs.symlinkSync(`${root}/bin`, `${base}/into`)
  Fs.symlinkSync(`${root}/bin/tool`, `${base}/links/tool`)
  Fs.symlinkSync(`${base}/system`, `${root}/out`)
  return { base, place: (env) => ({ root: `${root}/app`, env: { HOME: base, ...env }, writable: ["~/cache"] }) }
}

it.each([
  ["the root", "workspace/app/bin"],
  ["the checkout around it", "workspace/bin"],
  ["another writable folder", "cache"],
  ["another project's packages", "other/node_modules/.bin"],
  ["a link to a folder of the project", "into"],
  ["a link to a file of the project", "links"],
  ["a link that the project can replace", "workspace/out"]
])("takes no program from %s", (_, folder) => {
  const { base, place } = setUp()
  expect(findProgram("tool", place({ PATH: `${base}/${folder}` }))).toBeUndefined()
  expect(findProgram("tool", place({ PATH: `${base}/${folder}:${base}/system` }))).toBe(`${base}/system/tool`)
})

it("leaves no search path that leads into the project, and no empty one", () => {
  const { base, place } = setUp()
  const env = { PATH: `.:${base}/into:`, LD_LIBRARY_PATH: `${base}/system:`, PYTHONPATH: "src", OTHER: "src" }
  expect(trustedEnvironment(place(env)))
    .toEqual({ HOME: base, PATH: "/usr/bin:/bin", LD_LIBRARY_PATH: `${base}/system`, OTHER: "src" })
})
