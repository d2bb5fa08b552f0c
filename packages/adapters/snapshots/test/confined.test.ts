/** On a machine that is not the user's, git is not asked about a repository that leads out of the root. */
import { expect, it } from "vitest"
import { readGitState } from "../src/git/GitState.ts"
import { Repository } from "../src/git/Repository.ts"
import { COMMIT, hasGit, project } from "./fixture.ts"

it.skipIf(!hasGit).each([
  ["a pointer", "mkdir sub; echo gitdir: ../../other/.git > sub/.git"],
  ["a link", "mkdir sub; ln -s ../../other/.git sub/.git"],
  ["a common folder", "git init -q sub; echo ../../../other/.git > sub/.git/commondir"],
  ["alternates", "git init -q sub; echo ../../../../other/.git/objects > sub/.git/objects/info/alternates"],
  ["linked objects", "git init -q sub; rm -r sub/.git/objects; ln -s ../../../other/.git/objects sub/.git"]
])("reads no repository through %s", async (_, script) => {
  const { root, sh } = project({ a: "a\n" })
  sh(`git init -q; ${COMMIT}; cp -R . ../other; ln -s /bin/true .git/hooks/pre-push; ${script}`)
  const read = (top, isConfined) =>
    readGitState(Repository.at(`${root}/${top}`, { root: `${root}/`, git: sh("command -v git").trim(), isConfined }))
  await expect(read("sub/", true)).rejects.toThrow("may lead to another repository")
  await read("sub/", false)
  expect((await read("", true)).refs.size).toBe(1)
})
