import { describe, expect, it } from "@effect/vitest"
import { applyChanges, InfrastructureError, recoverChanges, Workspace, WorkspaceError } from "@mortise/core"
import { snapshot } from "@mortise/testing"
import { Effect, Exit } from "effect"
import fc from "fast-check"
import { spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import { layerDiskWorkspace } from "../src/index.ts"
import { LAYERS, tempFolder } from "./fixture.ts"

const bytes = (text) => Buffer.from(text)
const write = (path, before, after) => ({ type: "write", path, before: before && bytes(before), after: bytes(after) })
const file = (path, text) => ({ path, stat: { type: "file" }, bytes: bytes(text) })
const script = (content) => ({ content, mode: 0o755 })

/** Each gives the files before, the changes, and the files after, under a name of its own. */
const KINDS = [
  (n) => [{ [n]: script("old") }, [write(n, "old", "new")], { [n]: script("new") }],
  (n) => [{}, [write(`shared/deep/${n}`, undefined, "new")], { [`shared/deep/${n}`]: "new" }],
  (n) => [{ [n]: "old" }, [{ type: "delete", path: n, entries: [file(n, "old")] }], {}],
  (
    n
  ) => [{ [`${n}/f`]: "old" }, [{
    type: "delete",
    path: n,
    entries: [{ path: n, stat: { type: "directory" } }, file(`${n}/f`, "old")]
  }], {}],
  (n) => [{ [n]: "old" }, [{ type: "move", from: n, path: `shared/${n}` }], { [`shared/${n}`]: "old" }],
  (
    n
  ) => [{ [n]: "old" }, [write(`${n}/f`, undefined, "new"), { type: "delete", path: n, entries: [file(n, "old")] }], {
    [`${n}/f`]: "new"
  }],
  (n) => [{}, [{ type: "mkdir", path: `${n}/d` }], { [`${n}/d/`]: "" }]
]

const scenarios = fc.array(fc.nat(KINDS.length - 1), { minLength: 2, maxLength: 5 }).map((kinds) => {
  const parts = kinds.map((kind, index) => KINDS[kind](`n${index}`))
  const merged = (side) => Object.assign({}, ...parts.map((part) => part[side]))
  return { before: merged(0), changes: parts.flatMap((part) => part[1]), after: merged(2) }
})

/** A workspace whose operations fail whenever `fails` says so. A `create` that fails has written half its bytes. */
const faulty = (workspace, fails) => {
  const guard = (operation, error, partly) => (...args) =>
    Effect.suspend(() =>
      fails() ? Effect.andThen(Effect.ignore(partly?.(...args) ?? Effect.void), Effect.fail(error)) : operation(...args)
    )
  const io = new WorkspaceError({ reason: "Io", path: "injected" })
  const journal = (name) => guard(workspace.journal[name], new InfrastructureError({ message: "injected" }))
  return {
    ...workspace,
    ...Object.fromEntries(
      ["stat", "list", "read", "rename", "replace", "resumeReplace", "lock", "makeDirectory", "remove"].filter((name) =>
        workspace[name]
      ).map((name) => [name, guard(workspace[name], io)])
    ),
    create: guard(workspace.create, io, (path, content) => workspace.create(path, content.subarray(0, 1))),
    journal: { ...workspace.journal, save: journal("save"), remove: journal("remove") }
  }
}

const MODES = {
  "one operation fails": (point) => (count) => count === point,
  "everything from one operation on fails, as in a crash": (point) => (count) => count >= point,
  "the rollback fails too": (point) => (count) => count === point || count >= point + 2 + point % 7
}

describe.each([["memory", 25], ["disk", 2]])("in the %s workspace", (kind, numRuns) => {
  it.each(Object.keys(MODES))("files are all old or all new when %s, at any point", async (mode) => {
    const checkPoint = async ({ after, before, changes }, point) =>
      Effect.gen(function*() {
        const workspace = yield* Workspace
        let count = 0
        const broken = faulty(workspace, () => MODES[mode](point)(count++))
        const exit = yield* Effect.exit(Effect.provideService(applyChanges(changes), Workspace, broken))
        // A single failure must be rolled back on the spot, with no help from a later start.
        if (mode !== "one operation fails" || Exit.isSuccess(exit)) yield* recoverChanges
        expect(yield* snapshot).toEqual(Exit.isSuccess(exit) ? after : before)
        expect(yield* workspace.journal.abandoned).toEqual([])
        return count > point
      }).pipe(Effect.provide(LAYERS[kind](before)), Effect.runPromise)

    await fc.assert(
      fc.asyncProperty(scenarios, async (scenario) => {
        let point = 0
        while (await checkPoint(scenario, point)) point++
        expect(point).toBeGreaterThan(8)
      }),
      { seed: 7, numRuns }
    )
  })
})

describe("after kill -9 between two renames", () => {
  const crashed = Effect.gen(function*() {
    const folder = yield* tempFolder({ a: "old a", b: "old b" })
    const program = `
      import { applyChanges, Workspace } from "@mortise/core"
      import { layerDiskWorkspace } from "@mortise/adapters-workspace"
      import { Effect } from "effect"
      const write = (path) => ({ type: "write", path, before: Buffer.from("old " + path), after: Buffer.from("new") })
      const dying = (disk) => ({ ...disk, replace: (from, to) => to === "b" ? process.kill(process.pid, "SIGKILL") : disk.replace(from, to) })
      Effect.runFork(applyChanges([write("a"), write("b")]).pipe(
        Effect.updateService(Workspace, dying),
        Effect.provide(layerDiskWorkspace(JSON.parse(process.argv[1])))
      ))`
    const child = spawnSync(process.execPath, ["--input-type=module", "-e", program, JSON.stringify(folder)], {
      cwd: import.meta.dirname
    })
    expect([child.signal, Fs.readFileSync(`${folder.root}/a`, "utf8")]).toEqual(["SIGKILL", "new"])
    return { ...folder, recover: Effect.provide(Effect.all([recoverChanges, snapshot]), layerDiskWorkspace(folder)) }
  })

  it.live("the next start rolls back", () =>
    Effect.gen(function*() {
      expect(yield* (yield* crashed).recover).toEqual([["Rolled back an unfinished change to a, b."], {
        a: "old a",
        b: "old b"
      }])
    }))

  it.live("an edit that the user made since is kept, and so is the old content", () =>
    Effect.gen(function*() {
      const { recover, root } = yield* crashed
      Fs.writeFileSync(`${root}/a`, "the user's")
      const [notes, files] = yield* recover
      expect(files).toEqual({ a: "the user's", b: "old b", [/is at (\S+)\.$/.exec(notes[1])[1]]: "old a" })
    }))

  it.live.each([
    {
      why: "of a newer version",
      notes: 1,
      alter: (path) => Fs.writeFileSync(path, Fs.readFileSync(path, "utf8").replace('"version":1', '"version":2'))
    },
    {
      why: "of a process that still runs",
      notes: 0,
      alter: (path) =>
        Fs.renameSync(path, path.replace(/\.\d+-\d+\.json$/, `.${process.ppid}-${startOf(process.ppid)}.json`))
    }
  ])("a record $why is left alone", ({ alter, notes }) =>
    Effect.gen(function*() {
      const { home, recover } = yield* crashed
      const records = () =>
        Fs.readdirSync(home, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json")).map((
          name
        ) => `${home}/${name}`)
      alter(records()[0])
      const before = records()
      const [said, files] = yield* recover
      expect([said.length, files.a, records()]).toEqual([notes, "new", before])
    }))
})

const startOf = (
  pid
) => (process.platform === "linux"
  ? Fs.readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1).split(" ")[19]
  : 0)

it.effect("of two changes computed from the same bytes, only one lands", () =>
  Effect.gen(function*() {
    const exits = yield* Effect.forEach(["1", "2"], (text) => Effect.exit(applyChanges([write("a", "old", text)])), {
      concurrency: 2
    })
    expect([exits.map(Exit.isSuccess), yield* snapshot]).toEqual([[true, false], { a: "1" }])
  }).pipe(Effect.provide(LAYERS.disk({ a: "old" }))))

it.effect("a folder swapped for a link is not written through", () =>
  Effect.gen(function*() {
    expect((yield* Effect.flip(applyChanges([write("d/f", undefined, "x")]))).message).toMatch(/outside the workspace/)
  }).pipe(Effect.provide(LAYERS.disk({ "d": { symlink: "../out" }, "../out/": "" }))))
