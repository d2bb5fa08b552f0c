import { Dispatcher, ReadTracker, Registry, SessionLog, TextFormat, Workspace } from "@mortise/core"
import { layerMemoryWorkspace } from "@mortise/testing"
import { Effect, Layer } from "effect"
import { expect, it } from "vitest"
import { fileTools } from "../src/index.ts"

const SIZE = 3 * TextFormat.WINDOW_BYTES

/** A large file, whose reads are counted and whose time of change the test sets. */
const session = async (test) => {
  const disk = { bytesRead: 0, changedMs: 1 }
  const watched = Workspace.useSync((workspace) => ({
    ...workspace,
    stat: (path) => Effect.map(workspace.stat(path), (stat) => stat && { ...stat, changedMs: disk.changedMs }),
    read: (...args) => Effect.tap(workspace.read(...args), ({ length }) => Effect.sync(() => disk.bytesRead += length))
  }))
  const files = layerMemoryWorkspace({ log: Buffer.concat([Buffer.from("first\n"), Buffer.alloc(SIZE, "line\n")]) })
  const layer = Dispatcher.layer().pipe(
    Layer.provide(Registry.layer(fileTools)),
    Layer.provide([Layer.provide(Layer.effect(Workspace, watched), files), SessionLog.layerMemory, ReadTracker.layer])
  )
  const run = (dispatcher) =>
    test(disk, async (name, args) => {
      const call = dispatcher.call({ id: "1", name, arguments: { path: "log", ...args } })
      return (await Effect.runPromise(call)).content
    })
  await Effect.runPromise(Effect.provide(Dispatcher.use((dispatcher) => Effect.promise(() => run(dispatcher))), layer))
}

it("reads no further than the range, which is enough for edits", () =>
  session(async (disk, call) => {
    expect(await call("read_file", { end_line: 2 })).toMatch(/^log \(12(\.0)? MiB, untrusted\)\n1\tfirst\n2\tline$/)
    expect(disk.bytesRead).toBe(TextFormat.WINDOW_BYTES)
    expect(await call("edit_file", { old_string: "first", new_string: "second" })).toMatch(/^Edited/)
    expect(await call("edit_file", { old_string: "second", new_string: "third" })).toMatch(/^Edited/)
  }))

it("refuses an edit after a write to the part that it did not read", () =>
  session(async (disk, call) => {
    await call("read_file", { end_line: 2 })
    disk.changedMs++
    expect(await call("edit_file", { old_string: "first", new_string: "second" })).toMatch(/changed since it was read/)
  }))

it("still says how to go on, and counts every line when asked", () =>
  session(async (_, call) => {
    expect(await call("read_file")).toMatch(/Continue with start_line=\d+\.\]$/)
    expect(await call("file_info")).toContain(`lines: ${1 + Math.ceil(SIZE / 5)}`)
  }))
