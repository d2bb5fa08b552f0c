import { execSync, spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { eventually, serve } from "./fixture.ts"

/** Each step must change the version from the one at which it has come to rest. */
const checkChanges = async ({ folder, ok }, steps) => {
  const read = async () => (await ok("GET /files/version")).version
  for (const step of steps) {
    const seen = []
    const before = await eventually(async () => {
      seen.push(await read())
      expect(seen.slice(-4)).toEqual(Array(4).fill(seen.at(-1)))
      return seen.at(-1)
    })
    execSync(step.replaceAll("git ", "git -c user.name=t -c user.email=t@example.com "), { cwd: folder.root })
    await eventually(async () => expect([step, await read()]).not.toEqual([step, before]))
  }
}

it("has a version that changes with any file, also outside a repository", async () => {
  const server = await serve({ files: { "notes.txt": "one\n" } })
  await checkChanges(server, ["echo two > notes.txt", "mkdir -p a/b && touch a/b/new", "mv a c", "rm notes.txt"])
})

it.skipIf(spawnSync("git", ["--version"]).status !== 0)(
  "follows HEAD, links and tracked files that are ignored",
  async () => {
    const server = await serve({ files: { ".gitignore": "*.log\n", "kept.log": "", link: { symlink: "kept.log" } } })
    const { root } = server.folder
    execSync("git init -q && git add . && git add -f kept.log", { cwd: root })
    await checkChanges(server, [
      "git commit -qm first",
      "git commit -qm second --allow-empty",
      "git reset -q --soft HEAD~",
      "echo more >> kept.log",
      "ln -sf .gitignore link"
    ])

    const { ok } = await serve({ folder: server.folder })
    const before = await eventually(async () => {
      expect(Date.now() - Fs.lstatSync(`${root}/link`).ctimeMs).toBeGreaterThan(20)
      return ok("GET /files/version")
    })
    Fs.writeFileSync(`${root}/other.log`, "ignored")
    expect(await (await serve({ folder: server.folder })).ok("GET /files/version")).toEqual(before)
  }
)
