import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { COMMIT, hasGit, padding, pathsOf, project } from "./fixture.ts"

const START =
  `git init -qb main; ${COMMIT}; git checkout -qb other; echo other > a; echo o > o; ${COMMIT}; git checkout -q main`
const REMOTE = "git init -q --bare ../remote; git remote add origin ../remote; git push -qu origin main"
const PRUNE = "git reflog expire --expire=now --all; git gc -q --prune=now"

/** All that a user could see of a repository. `fsck` fails if an object is missing. */
const STANDING =
  `git fsck --no-dangling --no-reflogs 2>/dev/null; cat $(git rev-parse --git-path HEAD); git for-each-ref refs/heads refs/tags
  git stash list --format='%H %gs'; git ls-files -sv; git worktree list; git status; cat $(git rev-parse --git-path config)`

const repository = (setup = ":", files = {}) => {
  const made = project({ a: "a\n", b: "b\n", ...files })
  made.sh(`${START}; ${setup}`)
  return { ...made, standing: () => [made.sh(STANDING), made.tree()] }
}

const EXACT = [
  { name: "a commit", commands: ["echo 2 > a", "git add a", "git commit -qm two"] },
  {
    name: "a commit of the user's own edits",
    setup: "echo 2 > a; git add a; echo 3 > a",
    commands: ["git commit -qam two"]
  },
  { name: "an amended commit", commands: ["echo 2 > a; git commit -qa --amend -m again"] },
  { name: "a checkout", commands: ["git checkout -q other"] },
  {
    name: "a detached HEAD with a commit",
    commands: ["git checkout -q --detach other; echo 2 > b; git commit -qam loose"],
    ignores: /HEAD detached.*|Not currently.*/
  },
  {
    name: "a new branch, a tag and a rename",
    commands: ["git switch -qc new; git tag -am v v1", "git branch -m other new2/x"]
  },
  {
    name: "a hard reset over staged work",
    setup: "echo staged > a; git add a; echo more > a",
    commands: ["git reset -q --hard other"]
  },
  { name: "a deleted branch, and a prune", commands: ["git branch -qD other", PRUNE] },
  { name: "a deleted branch and a prune in one command", commands: [`git branch -qD other; ${PRUNE}`] },
  { name: "a stash", setup: "echo mine > a; echo new > u", commands: ["git stash -qu"] },
  { name: "a pop", setup: "echo mine > a; git stash -q", commands: ["git stash pop -q"] },
  {
    name: "a drop from the middle of the stash",
    setup: "for n in 1 2 3; do echo $n > a; git stash -qm $n; done",
    commands: ["git stash drop -q stash@{1}"]
  },
  {
    name: "a cleared stash",
    setup: "for n in 1 2; do echo $n > a; git stash -qm $n; done",
    commands: ["git stash clear"]
  },
  { name: "a merge that stops at a conflict", setup: `echo main > a; ${COMMIT}`, commands: ["git merge other || :"] },
  { name: "a rebase that stops at a conflict", setup: `echo main > a; ${COMMIT}`, commands: ["git rebase other || :"] },
  {
    name: "an aborted merge",
    setup: `echo main > a; ${COMMIT}; git merge other || :; echo settled > a`,
    commands: ["git merge --abort"]
  },
  {
    name: "a commit of what was only meant to be added",
    setup: "echo n > n; git add -N n",
    commands: ["git commit -qam n"]
  },
  { name: "a sparse checkout", setup: `mkdir d e; touch d/f e/f; ${COMMIT}`, commands: ["git sparse-checkout set d"] },
  {
    name: "a file that is no longer assumed unchanged",
    setup: "git update-index --assume-unchanged a",
    commands: ["git update-index --no-assume-unchanged a"]
  },
  { name: "a worktree in place", commands: ["git worktree add -q inner -b inner"] },
  { name: "a setting", commands: ["git remote add up ../nowhere"] },
  { name: "a split index", setup: "git update-index --split-index", commands: ["git rm -q b; git mv a é"] },
  {
    name: "a pull",
    setup: `${REMOTE}; git -C ../remote fetch -q ../workspace other:main`,
    commands: ["git pull -q"],
    ignores: /Your branch.*\n(.*git pull.*\n)?/
  },
  { name: "the loss of all objects", commands: ["rm -rf .git/objects .git/refs/heads"] },
  { name: "a repository made anew", commands: ["rm -rf .git; git init -qb fresh"] },
  {
    name: "a commit, and then a new repository in its place",
    commands: [`echo 2 > a; ${COMMIT}`, "rm -rf .git", "git init -q"]
  }
]

describe.skipIf(!hasGit)("undo in a repository", () => {
  it.each(EXACT)("takes back and brings back $name", async ({ commands, ignores = "", name, setup }) => {
    const made = repository(setup, name.length % 2 ? padding() : {})
    const standing = () => [made.sh(`(${STANDING}) 2>&1 || :`).replace(ignores, ""), made.tree()]
    const [agent, before] = [made.start(), standing()]
    for (const command of commands) await agent.command(1, command)
    await agent.stop()
    const after = standing()
    const planned = await made.start().undo(1, { dryRun: true })
    expect([planned.git.length > 0, standing()]).toEqual([true, after])
    expect((await made.start().undo(1)).conflicts).toEqual([])
    expect(standing()).toEqual(before)
    if (/loss|anew|place/.test(name)) return
    // What redo needs must not depend on git keeping it.
    if (!/stash|pop/.test(name)) made.sh(PRUNE)
    expect((await made.start().redo(1)).conflicts).toEqual([])
    expect(standing()).toEqual(after)
  })

  it("covers the repository around a folder, and a linked worktree's", async () => {
    for (const setup of [
      "cd ..; git init -qb main",
      "git init -qb main ../top; git -C ../top commit -q --allow-empty -m 0; git -C ../top worktree add -q ../linked; mv ../linked/.git .; git worktree repair 2>/dev/null"
    ]) {
      const { sh, start } = project({ a: "a\n" })
      sh(setup)
      sh("git add a; git commit -qm one")
      const before = sh("git rev-parse HEAD; git status -s .")
      await start().command(1, "echo 2 > a; git commit -qam two")
      expect([(await start().undo(1)).conflicts, sh("git rev-parse HEAD; git status -s .")]).toEqual([[], before])
    }
  })

  it.each(["git stash -q", "git reset -q --hard", "git checkout -qf other"])(
    "takes back %s in the whole checkout from a folder within it",
    async (command) => {
      const { start, standing } = repository("echo mine > a; echo mine > src/s", { "src/s": "s\n" })
      const before = standing()
      await start("one", "/src").command(1, command)
      expect(await start("one", "/src").undo(1)).toMatchObject({
        restored: expect.arrayContaining(["../a", "s"]),
        conflicts: []
      })
      expect(standing()).toEqual(before)
    }
  )

  it("leaves a stash that a script made from a folder within the checkout", async () => {
    const { sh, start } = repository("echo mine > a; echo 'git stash -q' > ../tidy", { "src/s": "s\n" })
    await start("one", "/src").command(1, "sh ../tidy")
    expect(pathsOf((await start("one", "/src").undo(1)).conflicts)).toEqual(["../.git"])
    expect(sh("git show stash:a")).toBe("mine\n")
  })

  it.each([
    ["by its address", "git push -q ../remote main", "refs/heads/main"],
    ["as a tag", "git tag v1; git push -q origin v1", "refs/tags/v1"]
  ])("leaves what was pushed %s", async (_, push, ref) => {
    const { sh, start } = repository(REMOTE)
    const agent = start()
    for (const command of [`echo 2 > a; ${COMMIT}`, push]) await agent.command(1, command)
    const pushed = sh("git rev-parse HEAD")
    expect([(await agent.undo(1)).kept[0].reason, sh(`git rev-parse ${ref}`)]).toEqual([
      expect.stringContaining("was pushed"),
      pushed
    ])
  })

  it("leaves the stash of a session in another worktree", async () => {
    const { sh, start } = repository("git worktree add -q ../linked other")
    const end = await start().hold(1, "make")
    await start("two", "/../linked").command(1, "cd ../linked; echo theirs > a; git stash -q")
    await end()
    await start().undo(1)
    expect(sh("git show stash:a")).toBe("theirs\n")
  })

  it("restores a nested repository with its unpushed commits", async () => {
    const { sh, start } = project({ "lib/x": "x\n", ".gitignore": "lib\n" })
    const log = sh(`cd lib; git init -q; ${COMMIT}; git log`)
    await start().command(1, "rm -rf lib")
    expect(await start().undo(1)).toMatchObject({ restored: ["lib/x"], git: [{ path: "lib/.git" }], conflicts: [] })
    expect(sh("cd lib; git status -s; git fsck; git log")).toBe(log)
    sh("cd lib; git commit -q --allow-empty -m mine")
    expect(pathsOf((await start().redo(1)).conflicts)).toEqual(["lib/.git"])
    expect(sh("cd lib; git fsck; git log --format=%s")).toBe("mine\nfiles\n")
  })

  it("removes a clone, unless the user has worked in it", async () => {
    const { root, sh, start } = repository()
    await start().command(1, "git clone -q . one; git clone -q . two")
    sh("git -C one status; git -C two commit -q --allow-empty -m mine")
    expect(pathsOf((await start().undo(1)).conflicts)).toEqual(["two/.git"])
    expect([Fs.existsSync(`${root}/one`), sh("git -C two status -s; git -C two log -1 --format=%s")]).toEqual([
      false,
      "mine\n"
    ])
    await start().redo(1)
    expect(sh("cd one; git fsck; git status -s; cat a")).toBe("a\n")
  })

  it.each(["the agent", "the user"])(
    "leaves a commit that %s has pushed, and takes back the one after it",
    async (who) => {
      const { sh, start } = repository(REMOTE)
      const agent = start()
      await agent.command(1, `echo 2 > a; ${COMMIT}`)
      if (who === "the agent") await agent.command(1, "git push -q")
      else sh("git push -q")
      const pushed = sh("git rev-parse HEAD")
      await agent.command(1, `echo 2 > b; ${COMMIT}`)
      const { conflicts, kept } = await agent.undo(1)
      expect([conflicts, kept[0].reason]).toEqual([[], "branch main was pushed, so it stays"])
      expect(sh("git rev-parse HEAD; git status -s")).toBe(`${pushed} M a\n`)
    }
  )

  it("goes back to the first branch, and leaves a new one that was pushed", async () => {
    const { sh, start } = repository(REMOTE)
    const agent = start()
    for (const command of ["git switch -qc fix", `echo 2 > a; ${COMMIT}`, "git push -qu origin fix"]) {
      await agent.command(1, command)
    }
    expect(await agent.undo(1)).toMatchObject({ conflicts: [], restored: ["a"] })
    expect(sh("git status -sb; git show fix:a; git config branch.fix.remote")).toBe(
      "## main...origin/main\n2\norigin\n"
    )
  })

  it("leaves a branch that has moved on, until the user takes their commit off it", async () => {
    const { sh, start, standing } = repository()
    const before = standing()
    await start().command(1, `echo 2 > a; ${COMMIT}`)
    const mine = sh("git commit -q --allow-empty -m mine; git rev-parse HEAD")
    expect((await start().undo(1)).conflicts).toEqual([{ path: ".git", reason: "branch main has moved on since" }])
    expect(sh("git rev-parse HEAD; git status -s")).toBe(`${mine} M a\n`)
    sh("git reset -q --soft HEAD~")
    expect([(await start().retry()).conflicts, standing()]).toEqual([[], before])
  })

  it("leaves the files of a branch that the user has gone on with", async () => {
    const { sh, start } = repository()
    await start().command(1, "git checkout -q other")
    sh(`echo mine > b; ${COMMIT}`)
    expect(pathsOf((await start().undo(1)).conflicts)).toEqual([".git"])
    expect(sh("git status -sb")).toBe("## other\n")
  })

  it("keeps a stash while its work cannot be put back in the files", async () => {
    const { sh, start } = repository("echo mine > a")
    await start().command(1, "git stash -q")
    sh("echo again > a")
    expect(pathsOf((await start().undo(1)).conflicts)).toEqual([".git", "a"])
    expect(sh("git show stash:a")).toBe("mine\n")
  })

  it("recovers an undone commit on a branch of its own, after a prune and a later commit", async () => {
    const { sh, start } = repository()
    await start().command(1, "git commit -q --allow-empty -m agent")
    const { recoveryId } = await start().undo(1)
    sh(`git commit -q --allow-empty -m mine; ${PRUNE}`)
    await start().recover(recoveryId)
    expect(sh("git log -1 --format=%s; git log -1 --format=%s --branches='recovered/main-*'")).toBe("mine\nagent\n")
  })

  it("can be tried again once another git has let go of the index", async () => {
    const { sh, start, standing } = repository()
    const before = standing()
    await start().command(1, `echo 2 > a; ${COMMIT}`)
    sh("touch .git/index.lock")
    expect((await start().undo(1)).conflicts).toEqual([{ path: ".git", reason: expect.stringContaining("index.lock") }])
    sh("rm .git/index.lock")
    expect([(await start().retry()).conflicts, standing()]).toEqual([[], before])
  })

  it("starts no program that the repository names", async () => {
    const { root, sh, start } = repository("echo '* filter=f' > .gitattributes")
    await start().command(1, `echo 2 > a; ${COMMIT}; git stash list; echo 3 > b; git stash -q`)
    sh(
      `git config filter.f.clean 'touch ../ran; cat'; git config filter.f.required true; git config core.fsmonitor 'touch ../ran'
      for hook in reference-transaction post-index-change; do printf '#!/bin/sh\ntouch ../ran' > .git/hooks/$hook; done; chmod +x .git/hooks/*`
    )
    expect([(await start().undo(1)).conflicts, Fs.existsSync(`${root}/../ran`)]).toEqual([[], false])
  })
})
