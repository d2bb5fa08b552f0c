import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { diskSource } from "../src/index/sources/disk.ts"

it("passes over a folder whose ignore file is huge, and says so", async () => {
  const root = Fs.mkdtempSync(join(tmpdir(), "mortise-"))
  onTestFinished(() => Fs.rmSync(root, { recursive: true }))
  Fs.mkdirSync(join(root, "a"))
  for (const path of ["a/f.ts", "g.ts"]) Fs.writeFileSync(join(root, path), "")
  Fs.writeFileSync(join(root, "a/.gitignore"), "#".repeat((1 << 20) + 1))
  expect(await diskSource(root).list((path) => path.endsWith(".ts"))).toMatchObject({
    files: [{ path: "g.ts" }],
    skipped: [{ path: "a/", reason: "a/.gitignore is larger than 1 MiB" }]
  })
})
