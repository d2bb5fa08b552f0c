/** What every `Workspace` layer must do, as cases for any test runner. */
import { Workspace, type WorkspaceError } from "@mortise/core"
import { Effect } from "effect"
import { deepStrictEqual as same } from "node:assert"
import type { FileTree } from "./memoryWorkspace.ts"
import { snapshot } from "./snapshot.ts"

export interface ContractCase {
  readonly name: string
  /** The files that the workspace must start with. */
  readonly files: FileTree
  /** Dies with an assertion error if the workspace breaks the contract. */
  readonly check: Effect.Effect<void, unknown, Workspace>
}

const contract = (
  name: string,
  files: FileTree,
  check: (workspace: Workspace["Service"]) => Generator<Effect.Effect<unknown, unknown, Workspace>, void, never>
): ContractCase => ({ name, files, check: Workspace.use(Effect.fnUntraced(check)) })

const reason = <A>(effect: Effect.Effect<A, WorkspaceError>) =>
  Effect.match(effect, { onFailure: (error) => error.reason, onSuccess: () => "no failure" })
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString()

export const workspaceContract: ReadonlyArray<ContractCase> = [
  contract("resolves paths to one spelling, whether or not they exist", { "a/b.txt": "" }, function*(workspace) {
    const { root } = workspace
    for (const path of ["a/b.txt", "./a//b.txt", "a/../a/./b.txt", `${root}/a/b.txt`, "gone/../a/b.txt"]) {
      same(yield* workspace.resolve(path), "a/b.txt")
    }
    for (const path of ["", ".", "a/..", root]) same(yield* workspace.resolve(path), ".")
    same(yield* workspace.resolve("new/..dots"), "new/..dots")
  }),

  contract("follows links, or keeps the last one", {
    "a/b/c.txt": "",
    "file": { symlink: "a/b/c.txt" },
    "folder": { symlink: "a/b" },
    "dangling": { symlink: "a/new.txt" }
  }, function*(workspace) {
    same(yield* workspace.resolve("file"), "a/b/c.txt")
    same(yield* workspace.resolve("dangling"), "a/new.txt")
    same(yield* workspace.resolve("folder/.."), "a")
    same(yield* workspace.resolve("folder/", { keepLink: true }), "folder")
    same(yield* workspace.resolve("folder/c.txt", { keepLink: true }), "a/b/c.txt")
  }),

  contract("refuses paths that leave the root or lead nowhere", {
    "../workspace-twin/o.txt": "",
    "out": { symlink: "../workspace-twin" },
    "dangling": { symlink: "../nothing" },
    "loop": { symlink: "loop" }
  }, function*(workspace) {
    for (const path of [
      "..",
      "../workspace-twin/o.txt",
      "x/../../y",
      "out/o.txt",
      "out/new/n",
      "dangling",
      "gone/../out",
      "~/x"
    ]) {
      same(yield* reason(workspace.resolve(path, { forReading: true })), "OutsideRoot", path)
    }
    for (const path of ["loop", "a\0b"]) same(yield* reason(workspace.resolve(path)), "InvalidPath")
    same(yield* workspace.resolve("out", { keepLink: true }), "out")
  }),

  contract("describes and lists entries without following links", {
    "d/run.sh": { content: "echo", mode: 0o750 },
    "d/link": { symlink: "run.sh" },
    "d/sub/": ""
  }, function*(workspace) {
    const file = yield* workspace.stat("d/run.sh")
    same([file?.type, file?.size, file?.mode], ["file", 4, 0o750])
    same((yield* workspace.stat("d/link"))?.target, "run.sh")
    same(yield* workspace.stat("gone"), undefined)
    same(yield* workspace.stat("d/run.sh/below"), undefined)
    const entries = yield* workspace.list("d")
    same(entries.map(({ name, type }) => `${name} ${type}`).sort(), ["link symlink", "run.sh file", "sub directory"])
    same(yield* reason(workspace.list("gone")), "NotFound")
    same(yield* reason(workspace.list("d/run.sh")), "NotDirectory")
  }),

  contract(
    "reads files whole and in parts",
    { "f": "0123456789", "d/": "", "link": { symlink: "f" } },
    function*(workspace) {
      same(text(yield* workspace.read("f")), "0123456789")
      same(text(yield* workspace.read("f", { offset: 8, length: 5 })), "89")
      same(text(yield* workspace.read("f", { offset: 20, length: 5 })), "")
      same(yield* reason(workspace.read("gone")), "NotFound")
      same(yield* reason(workspace.read("d")), "IsDirectory")
      same(yield* reason(workspace.read("link")), "NotRegular")
    }
  ),

  contract("creates only what does not exist", { "old": { content: "old", mode: 0o751 } }, function*(workspace) {
    yield* workspace.makeDirectory("d")
    yield* workspace.create("d/new", Buffer.from("new"), { like: "old" })
    same(yield* reason(workspace.create("old", Buffer.from("x"))), "Exists")
    same(yield* reason(workspace.create("gone/new", Buffer.from("x"))), "NotFound")
    same(yield* reason(workspace.makeDirectory("d")), "Exists")
    same(yield* reason(workspace.makeDirectory("old/d")), "NotDirectory")
    same(yield* snapshot, { "old": { content: "old", mode: 0o751 }, "d/new": { content: "new", mode: 0o751 } })
  }),

  contract(
    "renames files, folders and links",
    { "a": "a", "b": "b", "d/f": "f", "link": { symlink: "d" } },
    function*(workspace) {
      yield* workspace.rename("a", "b")
      yield* workspace.rename("link", "moved")
      yield* workspace.rename("d", "e")
      same(yield* reason(workspace.rename("a", "c")), "NotFound")
      same(yield* snapshot, { "b": "a", "e/f": "f", "moved": { symlink: "d" } })
    }
  ),

  contract("removes a link and spares its target", {
    "d/link": { symlink: "../keep" },
    "keep/f": "f",
    "l": { symlink: "keep" }
  }, function*(workspace) {
    same(yield* reason(workspace.remove("d")), "NotEmpty")
    yield* workspace.remove("d", { recursive: true })
    yield* workspace.remove("l")
    same(yield* reason(workspace.remove("l")), "NotFound")
    same(yield* snapshot, { "keep/f": "f" })
  }),

  contract("moves to another root", { "f": "outer", "sub/f": "inner" }, function*(workspace) {
    const inner = yield* workspace.at("sub")
    same(text(yield* inner.read("f")), "inner")
    same(yield* reason(inner.resolve("../f")), "OutsideRoot")
    same(yield* reason(workspace.at("gone")), "NotFound")
  }),

  contract("keeps spill files outside the root, for reading only", {}, function*(workspace) {
    const spill = yield* Effect.scoped(
      Effect.tap(
        workspace.openSpill,
        ({ append }) => Effect.sync(() => same([append("one "), append("two")], [true, true]))
      )
    )
    same(text(yield* workspace.read(yield* workspace.resolve(spill.path, { forReading: true }))), "one two")
    same(yield* reason(workspace.resolve(spill.path)), "OutsideRoot")
    same(yield* snapshot, {})
  }),

  contract("keeps journal records for each root, outside it", { "sub/": "" }, function*(workspace) {
    const { journal } = workspace
    yield* journal.save("a1", "first")
    yield* journal.save("a1", "second")
    const [only, ...others] = yield* journal.abandoned
    same([only?.id, only?.record, only && (yield* only.claim), others], ["a1", "second", true, []])
    same(yield* (yield* workspace.at("sub")).journal.abandoned, [])
    same(yield* snapshot, { "sub/": "" })
    yield* journal.remove("a1")
    same(yield* journal.abandoned, [])
  })
]
