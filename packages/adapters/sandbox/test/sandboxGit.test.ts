/** Git's work in the sandbox is whole, or refused before it starts. */
import { hasBubblewrap } from "#sdk/fixture.ts"
import { works } from "#sdk/programs.ts"
import { startConfined, TESTS } from "#sdk/sandboxFixture.ts"
import { describe, expect, it } from "vitest"

const FILES = [".mcp.json", ".mortise/config.json", ".husky/pre-push", "app/b.txt"]
const files = Object.fromEntries(FILES.map((name) => [name, "{}\n"]))
const setUp = `git config core.hooksPath .husky; git branch same; git switch -qc other
  for f in ${
    FILES.join(" ")
  } lefthook.yml; do echo '{ }' > $f; done; git add -A; git commit -qm other; git switch -q main
  git clone -q --bare . ../origin.git; git -C ../origin.git branch theirs other; git remote add origin ../origin.git; git fetch -q`
const STATE = "git status --short --branch; git rev-parse HEAD; cat .git/config"

describe.skipIf(!hasBubblewrap)("after its ordinary approval", () => {
  it.each([
    "git switch other",
    "git checkout -q other 2>&1 | tail -1",
    "git merge other",
    "git pull --ff-only origin other",
    "git reset --hard other",
    "git rebase other",
    "git cherry-pick other",
    "git switch -c x other",
    ["git_branch", { action: "switch", name: "other" }]
  ].map((call) => [call]))("%j changes hooks and settings with the rest", async (call) => {
    const { asked, ok, sh } = await startConfined({ files, setUp, answer: "once" })
    expect(await ok(...typeof call === "string" ? ["bash", { command: call }] : call)).not.toMatch(/sandbox|unable/)
    expect([asked.length, sh("git status --short; git diff other; git diff HEAD other")]).toEqual([1, ""])
  })

  it("git stash takes them away and brings them back", async () => {
    const { bash, read } = await startConfined({ files, setUp: `${setUp}; echo mine > .mcp.json`, answer: "once" })
    await bash("git stash")
    expect(read(".mcp.json")).toBe("{}\n")
    await bash("git stash pop")
    expect(read(".mcp.json")).toBe("mine\n")
  })

  it.each([
    ["git switch -c x --track origin/theirs", "branch.x.merge"],
    ["git switch theirs", "branch.theirs.merge"],
    ["git branch x origin/theirs", "branch.x.merge"],
    ["git branch -u origin/main", "branch.main.merge"],
    ["git remote add more ../origin.git", "remote.more.url"],
    ["git config user.name Other", "user.name"],
    [["git_branch", { action: "switch", name: "theirs" }], "branch.theirs.merge"]
  ])("%j sets %s", async (call, key) => {
    const { ok, sh } = await startConfined({ files, setUp, answer: "once" })
    await ok(...typeof call === "string" ? ["bash", { command: call }] : call)
    expect(sh(`git status --short; git config --local ${key}`)).toMatch(/^\S+\n$/)
  })

  it("a hook that runs meanwhile gets no program into the settings", async () => {
    const hook = "stub .git/hooks/post-checkout 'git config core.fsmonitor ./p'; git config --unset core.hooksPath"
    const { bash, sh } = await startConfined({ files, setUp: `${setUp}; ${hook}`, answer: "once" })
    expect(await bash("git switch theirs")).toContain("lets no command leave .git/config")
    expect(sh("git config --local --get-regexp 'fsmonitor|theirs.merge'")).toBe(
      "branch.theirs.merge refs/heads/theirs\n"
    )
  })

  it("git runs beside other programs where it meets nothing that is protected", async () => {
    const { runSuite } = await startConfined({
      files,
      setUp: `${setUp}; git update-ref refs/remotes/origin/same other; echo more >> a.txt`,
      answer: "once"
    })
    expect(await runSuite("cat a.txt", `git stash -q && git switch -q same && ${TESTS}; git stash pop -q`))
      .toBe("a\n[exit code 0]")
  })
})

describe.skipIf(!hasBubblewrap)("refused, with nothing changed", () => {
  const bash = (command) => ["bash", { command }]
  it.each([
    [bash(`git switch other && ${TESTS}`), {}, "call of its own"],
    [bash("git pull origin other; make"), {}, "call of its own"],
    [bash("git branch -u origin/main && make"), {}, "call of its own"],
    [bash("timeout 9 git merge other"), {}, "call of its own"],
    [["terminal", { action: "start", session_id: "t", command: "git checkout other" }], {}, "call of its own"],
    [bash("git switch other"), { sub: "app" }, "unsandboxed: true"],
    [bash("git reset --hard other"), { sandbox: { mode: "on", readOnly: ["app"] } }, "app/b.txt"],
    [["git_branch", { action: "switch", name: "theirs" }], { sub: "app" }, "unsandboxed: true"]
  ])("%j with %j", async (call, options, advice) => {
    const { asked, fails, sh } = await startConfined({ files, setUp, answer: "once", ...options })
    const before = sh(STATE)
    expect(await fails(...call)).toContain(advice)
    expect([asked, sh(STATE)]).toEqual([[], before])
  })
})

it.skipIf(!hasBubblewrap || !works("git-lfs", "version"))("git status reads files of Git LFS", async () => {
  const { bash } = await startConfined({
    setUp:
      "git lfs install --local; git lfs track '*.bin'; echo 1 > a.bin; git add -A; git commit -qm lfs; echo 2 > a.bin"
  })
  expect(await bash("git status --short")).toBe(" M a.bin\n[exit code 0]")
})
