import { CONFLICT, has, startRepository } from "#sdk/gitFixture.ts"
import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"

const FILES = { "a.txt": "a\n", "b.txt": "b\n", ".gitignore": "*.local\nnode_modules\n" }
const COMMITTED = "git -c core.quotepath=off show --format= --name-only"
const pathIn = (result) => / at (.+)/.exec(result)[1]

describe.skipIf(!has("git", "--version"))("git writers", () => {
  it("commit only the given paths, and leave the rest staged", async () => {
    const { ok, sh } = await startRepository(FILES)
    sh("echo 1 >> a.txt; echo 1 >> b.txt; git add b.txt; touch -- '*.txt' -é; git config commit.cleanup strip")
    await ok("git_commit", { message: "--amend\n\n# kept $(x)", paths: ["*.txt", "-é"] })
    expect(sh(COMMITTED)).toBe("*.txt\n-é\n")
    expect(sh("git log -1 --format=%B")).toBe("--amend\n\n# kept $(x)\n\n")
    expect(sh("git status -s")).toBe(" M a.txt\nM  b.txt\n")
    await ok("git_commit", { message: "staged" })
    expect(sh(COMMITTED)).toBe("b.txt\n")
  })

  it("keep untracked secrets out of add_all and folders, from the first commit on", async () => {
    const { fails, ok, sh } = await startRepository(
      { "a.txt": "", ".env": "", "d/x.pem": "", "d/y": "" },
      { init: false }
    )
    sh("git init -q; git init -q nested")
    expect(await fails("git_commit", { message: "m" })).toContain("Nothing is staged")
    expect(await ok("git_commit", { message: "m", paths: ["d"] })).toContain("d/x.pem")
    await ok("git_commit", { message: "m", add_all: true })
    expect(sh("git ls-files")).toBe("a.txt\nd/y\n")
    await ok("git_commit", { message: "m", paths: [".env"] })
    expect(sh(COMMITTED)).toBe(".env\n")
  })

  it.each([{ add_all: true }, { paths: ["a.txt", "new", "b.txt/c"] }, { paths: ["new", "typo"] }, {}])(
    "leave the index as it was when a commit of %j is refused",
    async (args) => {
      const { fails, sh } = await startRepository(FILES)
      sh(`echo 1 >> a.txt; git add a.txt; echo 2 >> a.txt; touch new; rm b.txt; mkdir b.txt; touch b.txt/c
        printf '#!/bin/sh\necho lint says no; exit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`)
      const state = () => sh("git ls-files -s; git status -s; git rev-parse HEAD")
      const before = state()
      expect(await fails("git_commit", { message: "m", ...args })).toMatch(/lint says no|typo/)
      expect(state()).toBe(before)
    }
  )

  it("commit no conflict markers, and nothing outside the root", async () => {
    const merging = await startRepository(FILES)
    merging.sh(`${CONFLICT}; git merge other || true`)
    expect(await merging.fails("git_commit", { message: "m", add_all: true })).toContain("markers remain in a.txt")
    merging.sh("echo both > a.txt")
    await merging.ok("git_commit", { message: "m", add_all: true })
    expect(merging.sh("git log -1 --format=%p")).toContain(" ")

    const { fails, ok, sh } = await startRepository({ ...FILES, "app/c": "" }, { sub: "app" })
    sh("echo 1 >> a.txt; rm app/c; echo d > app/d")
    await ok("git_commit", { message: "m", add_all: true })
    expect(sh(COMMITTED)).toBe("app/c\napp/d\n")
    sh("git add a.txt")
    expect(await fails("git_commit", { message: "m" })).toContain("outside the workspace root")
  })

  it("drop no work on a switch or a delete without force", async () => {
    const { fails, ok, sh } = await startRepository(FILES)
    for (const name of ["-D", "@{-1}", "a b", "HEAD"]) {
      expect(await fails("git_branch", { action: "create", name })).toContain("cannot name a branch")
    }
    await ok("git_branch", { action: "create", name: "topic" })
    await fails("git_branch", { action: "create", name: "topic", force: true })
    await ok("git_branch", { action: "switch", name: "topic" })
    expect(await ok("git_branch", { action: "list" })).toMatch(/^ {2}main \w{8} first\n\* topic/)
    sh("echo t | tee a.txt x.local; git add -f .; git commit -qm topic; git switch -q main")

    for (const file of ["a.txt", "x.local"]) {
      sh(`git checkout -q .; echo mine > ${file}`)
      expect(await fails("git_branch", { action: "switch", name: "topic" })).toContain(file)
      expect(sh(`cat ${file}`)).toBe("mine\n")
    }
    await ok("git_branch", { action: "switch", name: "topic", force: true })
    sh("git switch -q --detach main; git commit -q --allow-empty -m loose")
    expect(await fails("git_branch", { action: "switch", name: "main" })).toContain("1 commit that no branch holds")
    await ok("git_branch", { action: "switch", name: "main", force: true })
    expect(await fails("git_branch", { action: "delete", name: "topic" })).toContain("not fully merged")
    expect(await ok("git_branch", { action: "delete", name: "topic", force: true })).toMatch(/was \w{8}/)
  })

  it("make worktrees in the state folder, one for each branch", async () => {
    const { fails, home, ok, sh } = await startRepository({ ...FILES, "app/": "" }, { sub: "app" })
    sh(`mkdir ~/real; rm -rf ${home}; ln -s ~/real ${home}`)
    const paths = []
    for (const branch of ["fix/a", "fix-a"]) paths.push(pathIn(await ok("worktree", { action: "create", branch })))
    expect(paths[0]).toMatch(/\/real\/worktrees\/workspace-\w{8}\/fix-a-\w{8}\/app$/)
    expect(paths.map((path) => sh("git branch --show-current; touch new", path))).toEqual(["fix/a\n", "fix-a\n"])
    expect(await ok("worktree", { action: "status", branch: "fix-a" })).toContain("Untracked:\n  new")
    expect((await ok("worktree", { action: "list" })).split("\n")).toHaveLength(3)
    expect(await fails("worktree", { action: "create", branch: "fix-a" })).toContain("already")
    expect(await fails("worktree", { action: "create", branch: "x", base: "--force" })).toContain("not a ref")
    sh("git worktree add -q ~/own")
    for (const branch of ["own", "main"]) {
      expect(await fails("worktree", { action: "remove", branch, force: true })).toContain("not made by Mortise")
    }
  })

  it.each([
    ["echo 1 >> a.txt", "uncommitted changes (a.txt)"],
    ["git config status.showUntrackedFiles no; touch new", "uncommitted changes (new)"],
    ["touch notes.local", "ignored files (notes.local)"],
    ["git update-index --assume-unchanged a.txt; echo 1 >> a.txt", "overlook (a.txt)"],
    ["git switch -q --detach; git commit -q --allow-empty -m loose", "1 commit that no branch holds"]
  ])("remove a worktree only by force after %j", async (script, work) => {
    const { fails, ok, sh } = await startRepository(FILES)
    const path = pathIn(await ok("worktree", { action: "create", branch: "topic" }))
    sh(script, path)
    expect(await fails("worktree", { action: "remove", branch: "topic" })).toContain(work)
    await ok("worktree", { action: "remove", branch: "topic", force: true })
    expect(Fs.existsSync(path)).toBe(false)
  })

  it("remove a worktree whose work is committed, and keep its branch", async () => {
    const { ok, sh } = await startRepository(FILES)
    const path = pathIn(await ok("worktree", { action: "create", branch: "topic" }))
    sh("mkdir node_modules; touch node_modules/x; git commit -q --allow-empty -m safe", path)
    await ok("worktree", { action: "remove", branch: "topic" })
    expect(Fs.existsSync(path)).toBe(false)
    expect(sh("git log -1 --format=%s topic")).toBe("safe\n")
  })

  it.skipIf(!has("bwrap", "--ro-bind", "/", "/", "--unshare-pid", "--unshare-net", "true"))(
    "work inside the sandbox",
    async () => {
      const { fails, ok, sh } = await startRepository(
        { ...FILES, "app/c": "" },
        { sub: "app", sandbox: { mode: "on" } }
      )
      sh(`${CONFLICT}; echo 1 > app/c`)
      await ok("git_commit", { message: "m", add_all: true })
      expect(await fails("git_branch", { action: "switch", name: "other" })).toContain("unsandboxed: true")
      await ok("git_branch", { action: "create", name: "before", base: "HEAD~1" })
      await ok("git_branch", { action: "switch", name: "before" })
      expect(sh("cat a.txt app/c; git status -s")).toBe("ours\n")
      const path = pathIn(await ok("worktree", { action: "create", branch: "main" }))
      expect(sh("cat c", path)).toBe("1\n")
      await ok("worktree", { action: "remove", branch: "main" })
      expect(Fs.existsSync(path)).toBe(false)
    }
  )

  it("ask before a change, but not to list", async () => {
    const { fails, ok } = await startRepository(FILES, { profile: "standard" })
    await ok("git_branch", { action: "list" })
    for (const action of ["list", "status"]) await ok("worktree", { action })
    expect(await fails("git_commit", { message: "m" })).toContain("approval")
    expect(await fails("git_branch", { action: "create", name: "x" })).toContain("approval")
    expect(await fails("worktree", { action: "prune" })).toContain("approval")
  })

  it("prune missing worktrees, but not the last hold on a commit", async () => {
    const { ok, sh } = await startRepository(FILES)
    sh(`git worktree add -q ~/gone; git worktree add -q ~/here; git worktree add -q --detach ~/loose
      git -C ~/loose commit -q --allow-empty -m loose; rm -r ~/gone ~/loose`)
    await ok("worktree", { action: "prune" })
    expect(sh("ls .git/worktrees")).toBe("here\nloose\n")
    await ok("worktree", { action: "prune", force: true })
    expect(sh("ls .git/worktrees")).toBe("here\n")
  })
})
