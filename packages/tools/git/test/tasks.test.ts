/** Sub-agents in worktrees, through the standard agent. */
import { call, hasBubblewrap, start, write } from "#sdk/fixture.ts"
import { makeTempFolder, scriptedModel } from "@mortise/testing"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { relocateText } from "../src/node/relocate.ts"

const bash = (command) => call("bash", { command })
const task = (description, more) => call("task", { description, worktree: true, ...more })
const LINES = "1\n2\n3\n4\n5\n"

/** Each agent follows the script that its prompt names, and then reports its last message. A function gives its step. */
const team = async (scripts, files, { afterCommit = "", top, ...options } = {}) => {
  const model = scriptedModel(({ messages }) => {
    const step = scripts[messages.find(({ text }) => text in scripts)?.text]
      ?.[messages.filter(({ role }) => role === "assistant").length]
    const last = messages.at(-1).content ?? messages.at(-1).text
    return (typeof step === "function" ? step(last) : step) ?? { text: last }
  })
  const agent = await start(files, { model: model.layer, ...options })
  const sh = (command) =>
    execFileSync("bash", ["-ec", command], { cwd: top ?? agent.root, encoding: "utf8", stdio: "pipe" })
  sh(
    `git init -q; git config user.name T; git config user.email t@example.invalid; git add -A; git commit -qm A\n${afterCommit}`
  )
  const read = (path) => Fs.readFileSync(`${agent.root}/${path}`, "utf8")
  const traces = () => sh(`git branch --list 'mortise/*'; ls ${agent.home}/worktrees/*`)
  return { ...agent, sh, read, traces, lead: async () => (await agent.run("lead")).text }
}

it("starts from uncommitted work, and its own comes back as one approved change that undo takes back", async () => {
  const asked = []
  const { events, lead, read, sh, traces, undo } = await team(
    {
      lead: [task("child", { agent: "tester" })],
      child: [
        bash("cat a new; ls; echo 7 >> a; rm -r new old; printf '\\0\\377' > bin; echo : > run; chmod +x run tool")
      ]
    },
    { a: LINES, gone: "", "old/x": "x", tool: "" },
    {
      afterCommit: "echo 6 >> a; echo mine > new; rm gone",
      profile: "standard",
      approve: (request) => (asked.push(request), { type: "once" })
    }
  )
  const before = sh("git status -s; git diff")
  expect(await lead()).toMatch(/6\nmine\na\nnew\nold\ntool\n[^]*Its work is applied/)
  expect(asked.map(({ tool }) => tool)).toEqual(["task", "bash", "apply_task"])
  expect(asked[0].summary).toMatch(
    /^Start a sub-agent as "tester", in a copy of the project, with this task:\n {2}child\n/
  )
  expect((await events()).find(({ type }) => type === "preview").files.map(({ path }) => path).sort())
    .toEqual(["a", "bin", "new", "old", "old/x", "run", "tool"])
  expect([read("a"), sh("ls -F; od -An -tx1 bin"), traces()]).toEqual([
    `${LINES}6\n7\n`,
    "a\nbin\nrun*\ntool*\n 00 ff\n",
    ""
  ])
  await undo()
  expect(sh("git status -s; git diff")).toBe(before)
})

it.each(["off", "on"].filter((mode) => mode === "off" || hasBubblewrap))(
  "has dependencies of its own, which lead to its own packages, with the sandbox %s",
  async (mode) => {
    const child = [
      call("background_bash", { command: "sleep 60" }),
      bash(`echo 'module.exports = "new"' > lib/index.js; echo 'X = "new"' > src/mod.py
        (cd app && node -p 'require("lib") + require("absolute") + require("dep")'); .venv/bin/tool; cat lib/dist/built; ls .env
        echo damaged | tee node_modules/.pnpm/dep/index.js .venv/bin/tool`)
    ]
    const { lead, read, traces } = await team(
      { lead: [task("child")], child },
      {
        ".gitignore": "dist\n.env\n",
        "lib/index.js": 'module.exports = "old"',
        "app/index.js": "",
        "src/mod.py": 'X = "old"'
      },
      {
        sandbox: { mode },
        afterCommit:
          `mkdir -p app/node_modules node_modules/.pnpm/dep lib/dist; echo BUILT > lib/dist/built; echo A=1 > .env
        echo 'module.exports = "dep"' > node_modules/.pnpm/dep/index.js
        ln -s ../../lib ../../node_modules/.pnpm/dep app/node_modules; ln -s "$PWD/lib" app/node_modules/absolute
        python3 -m venv --without-pip .venv; echo "$PWD/src" > "$(echo .venv/lib/*/site-packages)/mod.pth"
        printf '#!%s\\nimport mod; print(mod.X)' "$PWD/.venv/bin/python" > .venv/bin/tool; chmod +x .venv/bin/tool`
      }
    )
    expect(await lead()).toMatch(/^newnewdep\nnew\nBUILT\n.*No such file[^]*2 paths \(lib\/index.js, src\/mod.py\)/)
    expect(read("node_modules/.pnpm/dep/index.js") + read(".venv/bin/tool")).not.toContain("damaged")
    expect(traces()).toBe("")
  }
)

it.skipIf(!hasBubblewrap)("gets no copy of a hidden folder that a link to dependencies leads to", async () => {
  const { lead } = await team(
    { lead: [task("child")], child: [bash("cat node_modules/key")] },
    { "../private/key": "PLANTED", a: "" },
    { sandbox: { mode: "on", hidden: ["../private"] }, afterCommit: "ln -s ../private node_modules" }
  )
  expect(await lead()).toContain("No such file")
})

it("a launcher still starts where the worktree's path has a space", () => {
  const move = { from: "/p", to: "/App Support/w" }
  expect(relocateText("#!/p/.venv/bin/python3\nrun('/p2', '/a/p', '/p')\n", move))
    .toBe(
      `#!/bin/sh\n'''exec' "/App Support/w/.venv/bin/python3" "$0" "$@"\n' '''\nrun('/p2', '/a/p', '/App Support/w')\n`
    )
  expect(relocateText("export VIRTUAL_ENV=/p/.venv\n", move)).toBe('export VIRTUAL_ENV="/App Support/w/.venv"\n')
})

it("merges a batch, also an async task and a commit, keeps the parent's line ends, and leaves no trace of an idle one", async () => {
  const tasks = [{ description: "first" }, { description: "last", async: true }, { description: "idle" }]
  const { lead, read, traces } = await team(
    {
      lead: [call("spawn_batch", { tasks: tasks.map((it) => ({ ...it, worktree: true })) })],
      first: [bash("sed -i.bak s/1/one/ a; rm a.bak")],
      last: [bash("sed -i.bak s/5/five/ a; rm a.bak; git commit -qam Five")]
    },
    { a: LINES.replaceAll("\n", "\r\n"), ".gitattributes": "a text eol=lf\n" }
  )
  await lead()
  expect(read("a")).toBe("one\r\n2\r\n3\r\n4\r\nfive\r\n")
  expect(traces()).toMatch(/^ +mortise\/task-\w+\n$/)
})

it("a clash applies nothing and loses nothing, and the rest can be applied", async () => {
  const meanwhile = () => void agent.sh("echo ours > a; echo ours > c")
  let report
  const agent = await team(
    {
      lead: [
        task("child"),
        (text) => (report = text, call("apply_task", { task: /task-\w+/.exec(text)[0], skip: ["a", "c"] }))
      ],
      child: [bash("echo theirs > a; echo theirs > b; rm c"), meanwhile]
    },
    { a: "old\n", b: "old\n", c: "old\n" }
  )
  const [, worktree] = /stays at (\S+),/.exec(await agent.lead())
  expect(report).toMatch(/Nothing was applied: .* of a, c\.[^]*-old\n\+theirs\n[^]*It deleted c/)
  expect(["a", "b", "c"].map(agent.read)).toEqual(["ours\n", "theirs\n", "ours\n"])
  expect(Fs.readFileSync(`${worktree}/a`, "utf8")).toBe("theirs\n")
})

it("keeps the worktree for what cannot come back, and the parent must read what did", async () => {
  const { lead, read, sh } = await team(
    {
      lead: [task("child"), (text) => (expect(text).toMatch(/stays at .*: link, notes\.local\./), write("b", "blind"))],
      child: [bash("echo new > b; ln -s a link; echo mine > notes.local")]
    },
    { a: "", ".gitignore": "*.local\n" },
    { afterCommit: "echo untouched > other.local" }
  )
  expect(await lead()).toMatch(/read/i)
  expect([read("b"), sh("ls")]).toEqual(["new\n", "a\nb\nother.local\n"])
})

it("from a subfolder, it changes as much of the repository as its parent may", async () => {
  const { home, remove, root } = makeTempFolder({ "app/a": "", "lib/b": "old\n" })
  onTestFinished(remove)
  const { lead } = await team(
    { lead: [task("child")], child: [write("../lib/c", ""), bash("echo new > ../lib/b; touch d")] },
    {},
    {
      cwd: `${root}/app`,
      home,
      additionalDirectories: [root],
      top: root,
      sandbox: { mode: hasBubblewrap ? "on" : "off" }
    }
  )
  expect(await lead()).toMatch(/3 paths \(d, ..\/lib\/b, ..\/lib\/c\)\.\n/)
  expect(Fs.readFileSync(`${root}/lib/b`, "utf8")).toBe("new\n")
})

it("a denied change stays in the worktree", async () => {
  const approve = ({ tool }) => ({ type: tool === "apply_task" ? "deny" : "once" })
  const { lead, sh } = await team(
    { lead: [task("child")], child: [write("b", "x")] },
    { a: "" },
    { profile: "standard", approve }
  )
  const [, worktree] = /Denied[^]*in the worktree (\S+),/.exec(await lead())
  expect(sh(`ls; ls ${worktree}`)).toBe("a\na\nb\n")
})
