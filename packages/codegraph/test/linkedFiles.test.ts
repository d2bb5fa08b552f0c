import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { diskSource } from "../src/index/sources/disk.ts"

it("reads no file through a link that leaves the project", () => {
  const folder = Fs.mkdtempSync(join(tmpdir(), "mortise-"))
  onTestFinished(() => Fs.rmSync(folder, { recursive: true }))
  for (const name of ["app", "app-keys"]) {
    Fs.mkdirSync(join(folder, name))
    Fs.writeFileSync(join(folder, name, "a.ts"), name)
  }
  const links = { "inside.ts": "a.ts", "outside.ts": "../app-keys/a.ts", keys: "../app-keys" }
  for (const [name, target] of Object.entries(links)) Fs.symlinkSync(target, join(folder, "app", name))
  const source = diskSource(join(folder, "app"))
  expect(["a.ts", "inside.ts", "outside.ts", "keys/a.ts"].map((path) => source.read(path)))
    .toEqual([Buffer.from("app"), Buffer.from("app"), undefined, undefined])
})
