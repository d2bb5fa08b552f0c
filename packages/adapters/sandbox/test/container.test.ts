/** The container layer, against real podman with an image made of this machine's own bash. */
import { callLines, project, works } from "#cli/fixture.ts"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { afterAll, expect, it, vi } from "vitest"

const IMAGE = "localhost/mortise-test"
const storage = Fs.mkdtempSync(join(tmpdir(), "mortise-podman-"))
const env = {
  PATH: process.env.PATH,
  CONTAINERS_STORAGE_CONF: `${storage}/storage.conf`,
  CONTAINERS_CONF: `${storage}/containers.conf`
}
Fs.writeFileSync(
  env.CONTAINERS_STORAGE_CONF,
  `[storage]\ndriver = "vfs"\ngraphroot = "${storage}/graph"\nrunroot = "${storage}/run"\n`
)
// Where the hard limits are lower than podman's defaults, it cannot start anything.
Fs.writeFileSync(
  env.CONTAINERS_CONF,
  `[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]\n[engine]\nruntime = "runc"\n`
)
afterAll(() => void works(`rm -rf "${storage}"`))

const hasPodman = works(
  `programs=$(type -P bash cat touch sleep) &&
  tar -ch $programs $(ldd $programs | grep -o '/[^ :]* ' | sort -u) | podman import --change 'ENV PATH=/usr/bin:/bin' - ${IMAGE} &&
  podman run --rm --network=none ${IMAGE} bash -c :`,
  { env }
)
const running = () => execFileSync("podman", ["ps", "-q"], { env, encoding: "utf8" })
const FLAGS = ["--profile", "trusted", "--sandbox", "on"]

const start = (settings = {}) => {
  const sandbox = { layer: "podman", image: IMAGE, hidden: ["private", "~/.gitconfig"], ...settings }
  const folder = project({
    "../home/config.json": JSON.stringify({ sandbox }),
    "../user/.ssh/id_rsa": "PLANTED",
    "../user/.gitconfig": "# PLANTED",
    "private/key": "PLANTED"
  })
  execFileSync("git", ["init", "-q"], { cwd: folder.root })
  return { ...folder, options: { env: { ...env, HOME: `${dirname(folder.root)}/user` } } }
}

it.skipIf(!hasPodman)("a container confines commands", async () => {
  const { options, root, runTools } = start()
  const { results, stderr } = await runTools(
    [
      "touch made; echo kept > /tmp/note; exit 3",
      ["bash_pty", { command: "[ -t 1 ] && cat /tmp/note" }],
      `cat private/key ${options.env.HOME}/.ssh/id_rsa ~/.gitconfig`,
      "touch .git/hooks/x /new",
      "echo /sys/class/net/*",
      ["bash", { command: "sleep 60", timeout_ms: 3000 }]
    ],
    FLAGS,
    options
  )
  expect(stderr).toBe("")
  expect(results.map(({ content }) => content)).toEqual([
    "[exit code 3]",
    "kept\n[exit code 0]",
    expect.stringMatching(/^(?![^]*PLANTED).*No such file.*\n.*No such file[^]*hidden/),
    expect.stringMatching(/Read-only.*\n.*Read-only.*\n.*blocked a write/),
    "/sys/class/net/lo\n[exit code 0]",
    expect.stringContaining("Timed out")
  ])
  expect([Fs.existsSync(`${root}/made`), running()]).toEqual([true, ""])
})

it.skipIf(!hasPodman)("in a container too, tests cannot write the repository or leave settings", async () => {
  const { options, root, runTools } = start()
  Fs.mkdirSync(`${root}/vendor/bin`, { recursive: true })
  Fs.writeFileSync(`${root}/vendor/bin/rspec`, "touch .git/HEAD; touch .mcp.json", { mode: 0o755 })
  const { results } = await runTools(["vendor/bin/rspec"], [], options)
  expect(results[0].content).toMatch(/Read-only[^]*lets no command leave .mcp.json/)
})

it.skipIf(!hasPodman)("in a container too, tests get only the secrets that are shared", async () => {
  const { options, root, runTools } = start({ secrets: ["shared.env", "SHARED_TOKEN"] })
  // Podman carries the two streams apart, so their order would vary.
  const suite = 'exec 2>&1; cat shared.env .env; echo "${#SHARED_TOKEN} ${#OTHER_TOKEN}"; echo A=1 >> .env'
  Fs.mkdirSync(`${root}/vendor/bin`, { recursive: true })
  Fs.writeFileSync(`${root}/vendor/bin/rspec`, suite, { mode: 0o755 })
  for (const name of [".env", "shared.env"]) Fs.writeFileSync(`${root}/${name}`, "PORT=1\n")
  const env = { ...options.env, SHARED_TOKEN: "hunter2", OTHER_TOKEN: "hunter3" }
  const { results } = await runTools(["vendor/bin/rspec"], [], { env })
  expect(results[0].content).toMatch(
    /^PORT=1\n.*Permission denied\n7 0\n.*\.env: .*\n.*withheld from it: \.env, OTHER_TOKEN/
  )
})

it.skipIf(!hasPodman)("its containers end when Mortise is killed", async () => {
  const { launch, options, root } = start()
  const { child } = launch(["tools", "run", ...FLAGS], { ...options, input: callLines(["touch up; sleep 60"]) })
  await vi.waitUntil(() => Fs.existsSync(`${root}/up`), 30_000)
  expect(running()).not.toBe("")
  child.kill("SIGKILL")
  await vi.waitUntil(() => running() === "", { timeout: 20_000, interval: 300 })
})
