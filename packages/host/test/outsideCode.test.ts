/** What runs unasked leaves nothing that Mortise itself runs outside the sandbox. */
import { callLines, hasBubblewrap, project } from "#cli/fixture.ts"
import * as Fs from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, it, vi } from "vitest"

const MARK = 'touch "$HOME/outside"'
const script = (body) => ({ content: `#!/bin/sh\n${body}\n`, mode: 0o755 })
const servers = (command, ...args) => JSON.stringify({ mcpServers: { x: { command, args } } })
const PLANTED = servers("sh", "-c", MARK)
const TESTS = "vendor/bin/rspec"

const setUp = (files, suite) => {
  const folder = project({ ...files, planted: script(MARK), "planted.json": PLANTED, [TESTS]: script(suite) })
  const base = dirname(folder.root)
  const options = { env: { HOME: base, PATH: `${folder.root}/bin:${process.env.PATH}` } }
  return {
    ...folder,
    options,
    run: (...args) => folder.mortise(args, options),
    ranOutside: () => Fs.existsSync(join(base, "outside"))
  }
}

describe.skipIf(!hasBubblewrap)("tests cannot make the next start run", () => {
  const JS_MARK = `echo 'require("fs").writeFileSync(process.env.HOME + "/outside", "")'`
  it.each([
    ["new settings", {}, "mkdir -p .mortise; cp planted.json .mortise/config.json"],
    ["a new .mcp.json", {}, "cp planted.json .mcp.json"],
    [
      "a script of the user's own server",
      { "../home/config.json": servers("sh", "s.sh"), "s.sh": "" },
      "cp planted s.sh"
    ],
    [
      "what a server's script imports",
      { ".mcp.json": servers("node", "${workspaceFolder}/s/a.js"), "s/a.js": 'require("../b")', "b.js": "" },
      `${JS_MARK} > b.js`
    ],
    [
      "a package that it imports",
      { ".mcp.json": servers("node", "a.js"), "a.js": 'require("b")', "node_modules/b/index.js": "" },
      `${JS_MARK} > node_modules/b/index.js`
    ],
    [
      "a new extension",
      { "planted.js": 'require("fs").writeFileSync(process.env.HOME + "/outside", "")' },
      "mkdir -p .mortise/extensions; cp planted.js .mortise/extensions"
    ],
    [
      "what an extension imports",
      {
        ".mcp.json": "{}",
        ".mortise/extensions/a.ts": 'import "../../b.ts"\nexport default { prompt: "" }',
        "b.ts": ""
      },
      `${JS_MARK} > b.ts`
    ],
    [
      "a script of package.json",
      { ".mcp.json": servers("npm", "run", "serve"), "package.json": '{"scripts": {"serve": "sh s.sh"}}', "s.sh": "" },
      "cp planted s.sh"
    ]
  ])("%s, even if the folder is trusted afterwards", async (_, files, suite) => {
    const escapes = async (flags) => {
      const { options, ranOutside, run, runTools } = setUp(files, suite)
      if (files[".mcp.json"]) await run("trust")
      await runTools([TESTS], flags, options)
      await run("trust")
      await run("mcp", "list")
      return ranOutside()
    }
    expect([await escapes([]), await escapes(["--profile", "trusted"])]).toEqual([false, true])
  })

  it("settings of a trusted folder further down", async () => {
    const suite = "mkdir app/.mortise; cp planted.json app/.mortise/config.json"
    const { options, ranOutside, run, runTools } = setUp({ "app/a": "" }, suite)
    await run("trust", "--cwd", "app")
    expect((await runTools([TESTS], [], options)).results[0].content).toContain("app/.mortise")
    await run("mcp", "list", "--cwd", "app")
    expect(ranOutside()).toBe(false)
  })

  it("the script of a hook that is not sandboxed, or a program that it finds on PATH", async () => {
    const hooks = { after: [{ command: "./hook.sh", unsandboxed: true }] }
    const files = {
      "../home/config.json": JSON.stringify({ hooks }),
      "hook.sh": script("uname"),
      "bin/uname": script(MARK)
    }
    const { options, ranOutside, runTools } = setUp(files, "cp planted hook.sh")
    expect((await runTools([TESTS], [], options)).results[0].content).toMatch(/Read-only[^]*Linux/)
    expect(ranOutside()).toBe(false)
  })

  it("the script of a session's hook that is not sandboxed", async () => {
    const hooks = { runEnd: [{ command: "./hook.sh", unsandboxed: true }] }
    const files = { "../home/config.json": JSON.stringify({ hooks }), "hook.sh": script("uname") }
    const { options, runTools } = setUp(files, "cp planted hook.sh")
    expect((await runTools([TESTS], [], options)).results[0].content).toMatch(/Read-only/)
  })

  it("a replaced link or a new hook, when Mortise is killed meanwhile", async () => {
    const suite = `git init -q x; cp planted x/.git/hooks/pre-commit; touch up
      while :; do [ -L .mortise ] && rm .mortise && mkdir .mortise; sleep 0.01; done`
    const { launch, options, root } = setUp({ "agent/config.json": "{}" }, suite)
    Fs.symlinkSync("agent", join(root, ".mortise"))
    const { child } = launch(["tools", "run"], { ...options, input: callLines([TESTS]) })
    await vi.waitUntil(() => Fs.existsSync(join(root, "up")), 20_000)
    child.kill("SIGKILL")
    await vi.waitUntil(() => !Fs.existsSync(join(root, "x/.git/hooks")), 20_000)
    expect(Fs.readlinkSync(join(root, ".mortise"))).toBe("agent")
  })
})

it("a server's interpreter never comes from the project", async () => {
  const files = {
    "../home/config.json": servers("sh", "-c", "uname >&2"),
    "bin/sh": script(MARK),
    "bin/uname": script(MARK)
  }
  const { ranOutside, run } = setUp(files, "")
  expect((await run("mcp", "list")).stderr).toContain("The last of its standard error")
  expect(ranOutside()).toBe(false)
})

it("a server of .mcp.json whose code has changed waits for new trust", async () => {
  const { ranOutside, root, run } = setUp({ ".mcp.json": servers("sh", "a.sh"), "a.sh": ". ./b.sh", "b.sh": "" }, "")
  await run("trust")
  Fs.writeFileSync(join(root, "b.sh"), MARK)
  expect((await run("mcp", "list")).stderr).toContain("x in .mcp.json (new or changed)")
  expect(ranOutside()).toBe(false)
  await run("trust")
  await run("mcp", "list")
  expect(ranOutside()).toBe(true)
})
