import { describe, expect, it } from "vitest"
import { COMMIT, hasGit, NOTHING, padding, project } from "./fixture.ts"

const LINES = "1\n2\n3\n4\n5\n6\n7\n"
const FILES = {
  a: LINES,
  "d/b": "b\n",
  "d/e/c": "c\n",
  link: { symlink: "a" },
  ".gitignore": "*.log\nout/\nnode_modules/\n",
  "node_modules/m": "m\n",
  "old.log": "old\n",
  "out/x": "x\n"
}

/** Undo gives back the tree exactly, but for what `stays` does. */
const EXACT = [
  { name: "a new file in new folders", command: "mkdir -p n/m empty; echo n > n/m/f" },
  { name: "an edit that keeps size and time", command: "cp -p a ../was; tr 1 9 < ../was > a; touch -r ../was a" },
  { name: "a deleted folder", setup: "chmod 750 d/e", command: "rm -r d" },
  { name: "renames", command: "mv a z; mv d y" },
  { name: "a folder made anew", command: "rm -r d; mkdir d; echo new > d/b" },
  { name: "modes", command: "chmod 755 a; chmod 700 d" },
  { name: "links", command: "ln -sf d/b link; ln -s nowhere broken; rm a; ln -s d a" },
  { name: "a write through a new hard link", command: "ln d/b twin; echo more >> twin" },
  { name: "a file replaced by a link to another", command: "ln -f d/b a" },
  { name: "a folder made read-only", command: "echo 2 > d/b; mkdir n; touch n/f; chmod 555 n d" },
  { name: "a file that became a folder", command: "rm a; mkdir a; echo in > a/f" },
  { name: "a folder that became a file", command: "rm -r d; echo file > d" },
  { name: "a folder that became a link", command: "mv d moved; ln -s moved d" },
  {
    name: "bytes that are not text",
    setup: String.raw`printf '\0\377\r\n' > bin`,
    command: String.raw`printf '\376\0' >> bin`
  },
  { name: "odd names", setup: `echo 1 > 'é à'; echo 1 > 'new\nline'`, command: `rm é* new*; echo 1 > __proto__` },
  {
    name: "names that are not UTF-8",
    linux: true,
    setup: String.raw`mkdir $(printf '\377'); echo 1 > $(printf '\377/\376')`,
    command: String.raw`mv $(printf '\377/\376 \375')`
  },
  { name: "ignored files", command: "echo 2 > a; echo 2 > old.log; echo 2 > out/y" },
  { name: "an ignored folder that was archived and removed", command: "tar cf all.tar out; rm -r out" },
  { name: "an ignored file that was moved", setup: "sleep 0.05", command: "mv old.log kept" },
  {
    name: "all but what an install makes",
    setup:
      "printf 'dist\\nenv\\n*.pyc\\nbuild\\n' >> .gitignore; touch package.json; mkdir dist env d/build; touch env/pyvenv.cfg",
    command: "for f in node_modules/m dist/f env/f d/build/f a.pyc; do echo 2 > $f; done",
    stays: ["node_modules/m", "env/f", "a.pyc"]
  },
  {
    name: "nested rules",
    setup: "printf '!node_modules/\\n*.o\\n' > d/.gitignore; mkdir d/node_modules",
    command: "echo 2 > d/node_modules/k; echo 2 > d/b.o; echo 2 > b.o",
    stays: ["d/b.o"]
  },
  {
    name: "rules with a BOM and CRLF",
    setup: String.raw`printf '\357\273\277*.o\r\n' > .gitignore`,
    command: "echo 2 > a.o; echo 2 > node_modules/m",
    stays: ["a.o"]
  },
  { name: "rules that the command removes", command: "rm .gitignore; echo 2 > new.log" },
  {
    name: "rules that the command adds",
    command: "printf 'a\\nd/\\n' >> .gitignore; echo 2 > a; rm d/b; touch d/pyvenv.cfg",
    stays: ["d/pyvenv.cfg"]
  },
  {
    name: "a repository's own excludes",
    git: true,
    setup: "git init -q; echo a.o > .git/info/exclude",
    command: "echo 2 > a.o; rm d/b",
    stays: ["a.o"]
  },
  {
    name: "excludes that the command removes",
    git: true,
    setup: "git init -q; echo d > .git/info/exclude",
    command: "rm .git/info/exclude a"
  },
  ...[2, 4].map((version) => ({
    name: `tracked files that a rule matches, in index version ${version}`,
    git: true,
    setup: `git init -q; git add -f a old.log node_modules/m; git update-index --index-version ${version}`,
    command: "echo 2 > old.log; echo 2 > node_modules/m; echo 2 > node_modules/n",
    stays: ["node_modules/n"]
  })),
  {
    name: "an ignored file that the command adds to git",
    git: true,
    setup: "git init -q",
    command: "git add -f old.log node_modules/m; rm a"
  },
  {
    name: "a hard reset and a clean",
    git: true,
    setup: `git init -q; ${COMMIT}; echo mine >> a; echo mine > u`,
    command: "git reset -q --hard; git clean -qfd"
  },
  { name: "a repository within", git: true, setup: "cd d; git init -q", command: "echo 2 > d/in.log" },
  {
    name: "a root within a repository",
    git: true,
    setup: "cd ..; git init -q; echo /workspace/a.o > .gitignore",
    command: "echo 2 > a.o; rm d/b",
    stays: ["a.o"]
  },
  {
    name: "a root that its repository ignores",
    git: true,
    setup: "cd ..; git init -q; echo '*' > .gitignore",
    command: "rm a"
  }
]

/** The user edits between the command and the undo. */
const EDITED = [
  { name: "other lines", command: "sed s/1/one/ a > t; mv t a", user: "echo 8 >> a", merged: ["a"], a: `${LINES}8\n` },
  {
    name: "the neighbouring line",
    command: "sed s/2/two/ a > t; mv t a",
    user: "sed s/3/three/ a > t; mv t a",
    merged: ["a"],
    a: LINES.replace("3", "three")
  },
  { name: "the same line", command: "echo ours >> a", user: "sed s/ours/theirs/ a > t; mv t a", conflicts: ["a"] },
  { name: "a file that the command made", command: "mkdir n; echo 1 > n/f", user: "echo 2 >> n/f", conflicts: ["n/f"] },
  { name: "a deletion", command: "echo 8 >> a", user: "rm a", conflicts: ["a"] },
  { name: "a new file in a deleted one's place", command: "rm a", user: "echo mine > a", conflicts: ["a"] },
  { name: "a new file in the command's folder", command: "mkdir n", user: "echo mine > n/f" },
  {
    name: "a new file in a folder that was a file",
    command: "rm a; mkdir a",
    user: "echo mine > a/f",
    conflicts: ["a"]
  },
  {
    name: "binary content",
    command: String.raw`printf '\0' >> a`,
    user: "sed s/1/one/ a > t; mv t a",
    conflicts: ["a"]
  },
  {
    name: "a link where a folder was",
    command: "rm d/b; echo 2 > d/e/c",
    user: "mv d ../away; ln -s ../away d",
    conflicts: ["d/b", "d/e/c"]
  },
  { name: "a moved file's old folder", command: "mv d/b z", user: "rm -r d; touch d", conflicts: ["d/b", "z"] },
  { name: "a renamed file's old name", command: "mv a z", user: "echo mine > a", conflicts: ["a", "z"] },
  {
    name: "nothing, but the command moved a file in from outside",
    linux: true,
    setup: "echo only > ../outside; sleep 0.05",
    command: "mv ../outside kept",
    user: ":",
    conflicts: ["kept"]
  }
]

const cannotRun = ({ git, linux }) => (git && !hasGit) || (linux && process.platform !== "linux")

describe.each([["walked", {}], ["watched", padding()]])("a tree that is %s", (_, extra) => {
  const prepare = async ({ command, setup = ":" }) => {
    const { sh, start, tree, ...rest } = project({ ...FILES, ...extra })
    const agent = start()
    await agent.command(0, () => {})
    sh(setup)
    const before = tree()
    await agent.command(1, command)
    expect(await agent.warnings()).toEqual([])
    await agent.stop()
    return { ...rest, before, sh, start, tree }
  }

  for (const each of EXACT) {
    it.skipIf(cannotRun(each))(`takes back and brings back ${each.name}`, async () => {
      const { before, start, tree } = await prepare(each)
      const after = tree()
      expect(await start().undo(1)).toMatchObject({ merged: [], conflicts: [] })
      expect(tree()).toEqual({
        ...before,
        ...Object.fromEntries((each.stays ?? []).map((path) => [path, after[path]]))
      })
      expect(await start().redo(1)).toMatchObject({ merged: [], conflicts: [] })
      expect(tree()).toEqual(after)
      expect(await start().redo(1)).toEqual(NOTHING)
    })
  }

  for (const each of EDITED) {
    it.skipIf(cannotRun(each))(`keeps the user's edit to ${each.name}`, async () => {
      const { sh, start, tree } = await prepare(each)
      sh(each.user)
      const edited = tree()
      const { conflicts, merged } = await start().undo(1)
      expect([merged, conflicts.map(({ path }) => path)]).toEqual([each.merged ?? [], each.conflicts ?? []])
      expect(tree()).toEqual({ ...edited, ...each.a && { a: `100644 ${each.a}` } })
      expect((await start().redo(1)).conflicts).toEqual([])
      expect(tree()).toEqual(edited)
    })
  }
})
