import { once } from "node:events"
import { createServer } from "node:net"
import * as Path from "node:path"
import { expect, it } from "vitest"
import { run, runCommand, sourceOf, use } from "./fixture.ts"

const files = { "my-project/cart.py": "class Cart:\n  def total(self): ...\n\ndef pay(): Cart().total()  # TODO\n" }
const write = (path) => ["write_file", { path, content: "new\n" }]
const RUN_AGENT = 'console.log((await program.agent.run("go")).text); await program.agent.close()'

it.concurrent.each([1, 2, 3, 4, 5, 6])("building block %i prints what its comments say", async (number) => {
  const program = `docs/building-blocks-${number}.js`
  const promised = Array.from(sourceOf(program).matchAll(/console\.log.* \/\/ (.*)/g), ([, printed]) => printed)
  expect((await run(program)).lines).toEqual(promised)
})

it.concurrent.each([
  ["code-graph.ts", /^$/],
  ["codegraph-readme.ts", /^cart\.py 4 (exact|likely)$/],
  ["policy-readme.ts", /^destructive \w/],
  ["sdk-readme.ts", /^Finished\.$/],
  ["sdk-5.ts", /'read_file'[^]*cart\.py[^]*# TODO/],
  // It asserts by itself.
  ["sdk-7.ts", /^$/],
  ["testing-readme.ts", /^{ 'a\.txt': 'hi' }$/]
])("%s prints %s", async (program, printed) => {
  expect((await run(`docs/${program}`, { files })).lines.join("\n")).toMatch(printed)
})

it.concurrent("an agent works in its folder and tells of its events", async () => {
  const outcome = await run("docs/sdk-1.ts", { files, calls: [write("fix.txt")] })
  expect(outcome).toMatchObject({ lines: ["Finished."], files: { "my-project/fix.txt": "new\n" } })
  expect(outcome.stderr).toMatch(/^user$[^]*^tool_call$[^]*^tool_result$[^]*^text$[^]*^done$/m)
})

it.concurrent("an agent takes the user's settings", async () => {
  const settings = { "../home/config.json": '{ "tools": { "load": ["tree"] } }' }
  const { lines, offered } = await use("docs/sdk-2.ts", RUN_AGENT, { files: { ...files, ...settings } })
  expect(offered).toContain("tree")
  expect(lines).toEqual(["Finished."])
})

it.concurrent("an agent asks at the terminal", async () => {
  const outcome = await run("docs/sdk-3.ts", {
    calls: [write("no.txt"), write("yes.txt")],
    async interact({ sees, type }) {
      await sees(/Allow write_file \(.+\)\? /)
      type("n\n")
      await sees(/Allow[^]*Allow/)
      type("y\n")
    }
  })
  expect(outcome.files).toEqual({ "yes.txt": "new\n" })
  expect(outcome.lines.join("\n")).toMatch(/Finished\.\nTo go on, pass resume: "[\w-]+"$/)
})

it.concurrent("a tool and a middleware, with Promises", async () => {
  const calls = [["count_words", { text: "oak and ash" }], write("LICENSE")]
  const { results } = await use("docs/sdk-4.ts", RUN_AGENT, { calls })
  expect(results).toEqual(["3", expect.stringContaining("The licence is not yours to change.")])
})

it.concurrent("a tool and a middleware, with Effect", async () => {
  const calls = [["file_size", { path: "README.md" }], write("LICENSE")]
  const { results } = await run("docs/sdk-6.ts", { calls, files: { "README.md": "12345" } })
  expect(results).toEqual(["5", expect.stringContaining("The licence is not yours to change.")])
})

it.concurrent("core's tool can be given to the sdk", async () => {
  const code = `
    const { createTools } = await import(fromProgram("@mortise/sdk"))
    const tools = await createTools({ tools: [program.shout] })
    console.log((await tools.call("shout", { text: "oak" })).content)
    await tools.close()`
  expect((await use("docs/core-readme.ts", code)).lines).toEqual(["OAK"])
})

it.concurrent("the server as a layer answers at the address that it prints", async () => {
  let project
  await run("docs/server-readme.ts", {
    async interact({ sees }) {
      const [, url, token] = await sees(/^(.+)\/#token=(.+)\n/)
      const answer = await fetch(`${url}/project`, { headers: { authorization: `Bearer ${token}` } })
      project = await answer.json()
      return true
    }
  })
  expect(project).toMatchObject({ model: "ollama/NAME" })
})

it.concurrent("the server's shell session follows a run to its end", async () => {
  const probe = createServer().listen(0, "127.0.0.1")
  await once(probe, "listening")
  const { port } = probe.address()
  await once(probe.close(), "close")
  // A person would wait for the server before typing the next line, and another program may have its usual port.
  const script = `mortise() { node "$BIN" "$@"; }\n${sourceOf("docs/server.sh").replaceAll("4747", port)}`
  const { lines } = await runCommand(["bash", "-c", script], {
    files: { "../home/.curlrc": "retry = 60\nretry-delay = 1\nretry-connrefused\n" },
    env: { BIN: Path.join(import.meta.dirname, "../../apps/cli/dist/bin.js") },
    interact: async ({ sees }) => Boolean(await sees(/"type":"done".*\n/))
  })
  expect(lines.join("\n")).toMatch(/^id: \d+\ndata: {"type":"text","delta":"Fin[^]*"outcome":"completed"/m)
})
