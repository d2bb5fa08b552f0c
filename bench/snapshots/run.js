/** What recording a command costs in a repository of 50,000 files, beside `git status`, and in a small project. */
import { layerSnapshots } from "@mortise/adapters-snapshots"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { SessionLog, Snapshots } from "@mortise/core"
import { Effect, Layer, ManagedRuntime } from "effect"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { MACHINE, median, report, timed } from "../harness.js"

const FILES = 50_000
const ROUNDS = 21
const STARTS = 5

/** @param {string} root @param {string} home */
const open = (root, home) => {
  const base = Layer.merge(layerDiskWorkspace({ root, home }), SessionLog.layerMemory)
  const runtime = ManagedRuntime.make(Layer.provideMerge(layerSnapshots({ folder: home }), base))
  let position = 0
  return {
    /** The time of `around`, less that of the command in it. @param {() => unknown} command */
    around: async (command = () => {}) => {
      let inner = 0
      const effect = Effect.promise(async () => inner = await timed(command))
      const call = Snapshots.use((it) => it.around({ session: "bench", position: position++ }, effect))
      return await timed(() => runtime.runPromise(call)) - inner
    },
    undo: () => runtime.runPromise(Snapshots.use((it) => it.undo("bench", 0))),
    close: async () => {
      const warnings = await runtime.runPromise(SessionLog.use((log) => log.read()))
      await runtime.dispose()
      if (warnings.length > 0) throw new Error(JSON.stringify(warnings))
    }
  }
}

/** @param {number} index */
const pathOf = (index) => `p${Math.floor(index / 1000)}/m${Math.floor(index / 20) % 50}/f${index}.ts`

/** @param {string} root @param {number} count */
const fill = (root, count) => {
  for (let index = 0; index < count; index++) {
    Fs.mkdirSync(join(root, pathOf(index), ".."), { recursive: true })
    Fs.writeFileSync(join(root, pathOf(index)), `export const value${index} = ${index}\n`.repeat(60))
  }
  Fs.writeFileSync(join(root, ".gitignore"), "node_modules/\ndist/\n*.log\n.env*\n")
}

/** @param {string} folder */
const megabytes = (folder) => parseInt(String(execFileSync("du", ["-sk", folder]))) / 1024

/** The first snapshot of a process of its own. @param {string} root @param {string} home */
const firstOfProcess = (root, home) => Number(execFileSync(process.execPath, [import.meta.filename, root, home]))

/** @param {string} base */
const large = async (base) => {
  const [root, home] = [join(base, "large"), join(base, "home")]
  const env = { PATH: process.env["PATH"], GIT_CONFIG_NOSYSTEM: "1" }
  const git = (/** @type {Array<string>} */ ...words) => execFileSync("git", words, { cwd: root, env })
  fill(root, FILES)
  git("init", "-q")
  // Git reads again any file that is as new as its index, to the second.
  await new Promise((resolve) => setTimeout(resolve, 1100))
  git("-c", "core.bigFileThreshold=1", "add", "-A")
  git("-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "-qm", "files")
  git("status")

  /** @param {string} what @param {number} rounds @param {(round: number) => number | Promise<number>} run */
  const beside = async (what, rounds, run) => {
    const [ours, theirs] = [/** @type {Array<number>} */ ([]), /** @type {Array<number>} */ ([])]
    for (let round = 0; round < rounds; round++) {
      ours.push(await run(round))
      theirs.push(await timed(() => git("status")))
    }
    return { what, ours: median(ours), theirs: median(theirs) }
  }
  const fresh = () => {
    Fs.rmSync(home, { recursive: true, force: true })
    return firstOfProcess(root, home)
  }
  const firsts = [
    await beside("First snapshot ever", STARTS, fresh),
    await beside("First of a new process", STARTS, () => firstOfProcess(root, home))
  ]
  const disk = megabytes(home)

  const session = open(root, home)
  await session.around()
  let edited = 0
  const edit = (/** @type {number} */ count) => () => {
    for (let i = 0; i < count; i++) Fs.appendFileSync(join(root, pathOf(edited++ * 7919 % FILES)), "// edited\n")
  }
  const steady = [
    await beside("A command that changes nothing", ROUNDS, () => session.around()),
    await beside("One that edits 10 files", ROUNDS, () => session.around(edit(10))),
    await beside(
      "One that edits a file and runs git add",
      ROUNDS,
      () => session.around(() => (edit(1)(), git("add", "-u")))
    )
  ]
  const { restored } = await session.undo()
  if (restored.length !== edited || git("diff", "HEAD").length > 0) {
    throw new Error("Undo did not restore the repository.")
  }
  await session.close()

  Fs.renameSync(join(root, ".git"), join(base, "git"))
  const withoutGit = fresh()
  report("50,000 files, ms", "git status", [...steady.map((row) => ({ ...row, maxRatio: 1.5 })), ...firsts])
  console.log(`\nThe files take ${megabytes(root).toFixed(0)} MB, and their snapshot ${disk.toFixed(1)} MB.`)
  console.log(
    `With no repository, the first snapshot takes ${withoutGit.toFixed(0)} ms and ${megabytes(home).toFixed(0)} MB.`
  )
}

/** @param {string} base */
const small = async (base) => {
  for (const count of [20, 500]) {
    const root = join(base, `small-${count}`)
    fill(root, count)
    const session = open(root, `${root}-home`)
    const first = await session.around()
    const before = process.cpuUsage()
    for (let call = 0; call < 50; call++) await session.around(() => Fs.writeFileSync(join(root, "out"), `${call}`))
    const { system, user } = process.cpuUsage(before)
    console.log(
      `${count} files: ${first.toFixed(1)} ms at first, then ${
        ((system + user) / 50_000).toFixed(2)
      } ms of CPU a command.`
    )
    await session.close()
  }
}

const [root, home] = process.argv.slice(2)
if (root && home) {
  const session = open(root, home)
  console.log(await session.around())
  await session.close()
} else {
  const base = Fs.mkdtempSync(join(tmpdir(), "mortise-bench-"))
  try {
    console.log(MACHINE)
    await small(base)
    await large(base)
  } finally {
    Fs.rmSync(base, { recursive: true, force: true })
  }
}
