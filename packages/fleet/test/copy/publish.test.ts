import { Effect } from "effect"
import { spawnSync } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Http from "node:http"
import * as Path from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { Blobs } from "../../src/Blobs.ts"
import { openCopy, sourceProblem } from "../../src/copy/WorkingCopy.ts"
import { serveGit } from "../gitServer.ts"
import { BRANCH, contentsOf, startSession } from "./fixture.ts"

it("publishes what `git add -A` would, on top of the agent's commits, and leaves the source alone until a push", async () => {
  const session = startSession({
    ".gitignore": "*.log\n",
    ".gitattributes": "*.bat text eol=crlf\n",
    "a.txt": "a\n",
    "run.bat": "one\n",
    "old.txt": "1\n2\n3\n",
    "untrack.log": "x\n",
    "file": "f\n",
    "folder/x": "x\n"
  }, "git add -Af; git commit -qm first")
  const before = contentsOf(session.repository)
  const worker = await session.open()
  expect(await worker.publish()).toEqual({ commit: undefined, files: 0, added: 0, removed: 0 })
  worker.sh(String.raw`
    echo b >> a.txt; git commit -qam mine; mv old.txt new.txt; printf 'two\r\n' >> run.bat; chmod +x a.txt
    echo 1 > ignored.log; echo 1 > forced.log; git add -f forced.log; git rm -q --cached untrack.log
    rm -r file folder; mkdir file; echo y > file/y; ln -s file folder; echo odd > $':odd\n\xff'`)
  const published = await worker.publish({ push: false })
  expect(await worker.diff()).toContain("rename from old.txt\nrename to new.txt\n")
  expect(contentsOf(session.repository)).toEqual(before)
  expect(worker.sh("find .git ../../git -type f -links +1")).toBe("")

  expect(await worker.publish()).toEqual(published)
  expect(session.origin(`git rev-parse ${BRANCH} ${BRANCH}^{tree}; git fsck --strict --no-dangling`))
    .toBe(`${published.commit}\n${worker.sh("git add -A; git write-tree")}`)
  expect(session.origin(`git log --format='%an %s' ${BRANCH}`)).toBe("Ann Do the task\nAnn mine\nAnn first")
  expect(session.origin(`git diff --shortstat main ${BRANCH}`))
    .toBe(`${published.files} files changed, ${published.added} insertions(+), ${published.removed} deletions(-)`)
})

it("repeats a push that was never recorded, replaces its own commit, and no other", async () => {
  const session = startSession()
  const tip = () => session.origin(`git rev-parse ${BRANCH}`)
  const first = await session.open()
  first.sh("echo b > a.txt")
  await first.save()
  const { commit } = await first.publish()
  const second = await session.open()
  expect((await second.publish({ message: "In other words" })).commit).toBe(commit)
  await second.save()

  const third = await session.open()
  expect((await third.publish({ push: false })).commit).toBe(commit)
  third.sh("echo c > a.txt")
  const pushed = (await third.publish()).commit
  expect([pushed, session.origin(`git show ${BRANCH}:a.txt`)]).toEqual([tip(), "c"])

  session.origin(`git checkout -q ${BRANCH}; git commit -q --allow-empty -m theirs; git checkout -q main`)
  expect((await third.publish({ pushed })).commit).toBe(pushed)
  third.sh("echo d > a.txt")
  const refusal = "has a commit that this session did not make"
  await expect(third.publish({ pushed })).rejects.toThrow(refusal)
  session.origin(`git checkout -qB ${BRANCH} ${pushed}; git commit -q --amend -m amended; git checkout -q main`)
  await expect(third.publish({ pushed })).rejects.toThrow(refusal)
  expect(session.origin(`git log -1 --format=%s ${BRANCH}`)).toBe("amended")

  session.origin(`git branch -f ${BRANCH} ${pushed}`)
  third.sh("echo a > a.txt")
  expect((await third.publish({ pushed })).commit).toBeUndefined()
  expect(tip()).toBe(first.copy.base)
})

it("says why a push was refused", async () => {
  const session = startSession()
  Fs.writeFileSync(`${session.repository}/.git/hooks/pre-receive`, "#!/bin/sh\necho Frozen.; exit 1", { mode: 0o755 })
  const worker = await session.open()
  worker.sh("echo b > a.txt")
  await expect(worker.publish()).rejects.toMatchObject({
    message: `${session.repository} refused the push to ${BRANCH} (pre-receive hook declined: Frozen).`,
    isPassing: false
  })
})

it("obeys nothing in the working copy's .git, and follows no link out of it", async () => {
  const session = startSession({ "a.txt": "a\n", "../secret/key": "hidden-words\n" })
  const worker = await session.open()
  const mark = `touch ${session.beside("user/ran")}`
  worker.sh(`
    git init -q nested; echo n > nested/n; echo '* filter=own diff=own' > .gitattributes; echo b > a.txt
    for name in core.fsmonitor filter.own.clean diff.own.textconv diff.external credential.helper; do
      git config $name '${mark}'; git -C nested config $name '${mark}'
    done
    git config url./nowhere.insteadOf ${session.repository}
    for name in pre-push post-index-change reference-transaction; do
      printf '#!/bin/sh\\n${mark}' > .git/hooks/$name; chmod +x .git/hooks/$name
    done
    ln -s ${session.beside("secret")} .git/objects/aa; ln -s ${session.beside("secret")} out
    ln -sf ${session.beside("secret/key")} .git/index`)
  await worker.save(["out/key"])
  await (await session.open()).publish()
  expect(session.origin(`git ls-tree -r --name-only ${BRANCH}`)).toBe(".gitattributes\na.txt\nnested/n\nout")
  expect(Fs.readdirSync(session.beside("user"))).toEqual([])
  expect(Fs.readFileSync(session.beside("secret/key"), "utf8")).toBe("hidden-words\n")

  const foreign = session.origin("git commit -q --allow-empty -m foreign; git rev-parse HEAD")
  worker.sh(`mkdir -p .git/objects/info; echo ${session.repository}/.git/objects > .git/objects/info/alternates`)
  worker.sh(`echo ${foreign} > .git/HEAD`)
  await expect(worker.publish({ push: false })).rejects.toThrow("its .git is damaged")
})

it("keeps a submodule's commit, and publishes the one that it was moved to", async () => {
  const session = startSession(
    { "a.txt": "a\n", "../library/l.txt": "l\n" },
    `(cd ../library; git init -q; git add .; for n in 1 2; do git -c user.name=A -c user.email=a@a commit -qm $n --allow-empty; done)
     git -c protocol.file.allow=always submodule -q add ../library; git add .; git commit -qm first`
  )
  const first = await session.open()
  expect(first.copy.notes).toEqual([expect.stringContaining("Submodules are not checked out")])
  expect((await first.publish()).commit).toBeUndefined()
  first.sh("git -c protocol.file.allow=always submodule -q update --init; git -C library checkout -q HEAD~")
  await first.save()
  const second = await session.open()
  expect(await second.publish()).toMatchObject({ files: 1 })
  expect(session.origin(`git rev-parse ${BRANCH}:library`)).toBe(second.sh("git -C library rev-parse HEAD"))
})

it.skipIf(spawnSync("git", ["lfs", "version"]).status !== 0)("publishes files for Git LFS as such", async () => {
  const session = startSession(
    { "old.bin": "old\n", "same.bin": "same\n" },
    "git lfs install --local; git lfs track '*.bin'; git add .; git commit -qm first"
  )
  const worker = await session.open()
  expect(worker.copy.notes).toEqual([expect.stringContaining("checked out as pointers")])
  worker.sh("echo same > same.bin; echo new > new.bin")
  expect(await worker.publish()).toMatchObject({ files: 1 })
  expect(session.origin(`git show ${BRANCH}:new.bin`)).toContain("oid sha256:")
  expect(session.origin(`git checkout -q ${BRANCH}; cat new.bin`)).toBe("new")
})

it.skipIf(spawnSync("git", ["lfs", "version"]).status !== 0)("sends no file to where .lfsconfig points", async () => {
  const session = startSession(
    undefined,
    `git init -q --bare ../other.git; git config -f .lfsconfig lfs.url "file://$(dirname "$PWD")/other.git"
    echo '*.bin filter=lfs' > .gitattributes; git add .; git commit -qm first`
  )
  const worker = await session.open()
  worker.sh("echo new > new.bin")
  const refusal = await worker.publish().catch(({ message }) => message)
  expect(session.origin("find ../other.git -path '*/lfs/objects/*' -type f")).toBe("")
  expect(refusal).toContain(".lfsconfig names another place")
})

it("starts from a branch, a tag or a commit, and says what is missing", async () => {
  const session = startSession(
    undefined,
    "git add .; git commit -qm 1; git tag -am v v1; git branch old; git commit -qm 2 --allow-empty"
  )
  const old = session.origin("git rev-parse old")
  for (const ref of ["old", "v1", old, old.slice(0, 8)]) {
    expect((await session.open({ source: { ref } })).copy.base).toBe(old)
  }
  const problemOf = (source) => session.open({ source }).catch(({ isPassing, message }) => [message, isPassing])
  for (const ref of ["nowhere", "a".repeat(40)]) {
    expect(await problemOf({ ref })).toEqual([`${session.repository} has no branch, tag or commit "${ref}".`, false])
  }
  const repository = session.beside("missing")
  expect(await problemOf({ repository }))
    .toEqual([`There is no repository at ${repository}, or this worker may not see it.`, false])
  const { home, root } = await session.open()
  await expect(session.open({ home, source: { repository: root } })).rejects.toThrow("is a session's working copy")
})

it("refuses what is no URL, or holds a credential, without repeating that", () => {
  const problemOf = (repository) => sourceProblem({ repository, branch: "b" })
  const malformed = ["ext::sh -c id", "fd::1", "--upload-pack=id", "-oProxyCommand=id:x", "ssh://-oProxyCommand=id/x"]
  for (
    const url of [...malformed, "", "../app", "ftp://example.com/a", "https://", "/a\nb", "me:hunter2@example.com:a"]
  ) {
    expect(problemOf(url)).toMatch(/^(?!.*hunter2).* is neither a git URL/)
  }
  for (const start of ["me:hunter2@example.com/a", "ghp_hunter2@example.com/a", "example.com/a?token=hunter2"]) {
    expect(problemOf(`https://${start}`)).toMatch(/^The URL of "https:\/\/example.com\/a" seems to hold a credential/)
  }
  const good = [
    "git@example.com:a/b.git",
    "ssh://git@example.com:22/a",
    "https://team@example.com/a",
    "file:///a",
    "/a b"
  ]
  expect(good.map(problemOf)).toEqual(good.map(() => undefined))
  for (const branch of ["", "-f", "a..b", "a:b", "a b", "a.lock", "a/", "HEAD"]) {
    expect(sourceProblem({ repository: "/a", branch })).toContain("cannot be the name of a branch")
  }
})

it("uses its token over HTTP, and leaves it nowhere", async () => {
  const token = "token-for-this-test"
  const session = startSession()
  session.origin("git config --global credential.helper store")
  const { close, url } = await serveGit(session.beside(""), [`x-access-token:${token}`, "me:own"], session.env)
  const source = { repository: `${url}/${Path.basename(session.repository)}` }
  await expect(session.open({ source })).rejects.toThrow("asks for a login, and this worker has no token for it.")
  await expect(session.open({ source, token: "wrong" })).rejects.toThrow("This worker has no access to")
  await expect(session.open({ source: { repository: `${url}/missing` }, token })).rejects.toThrow(
    "There is no repository"
  )

  const worker = await session.open({ source, token })
  worker.sh("echo b > a.txt")
  await worker.publish()
  expect(session.origin(`git log -1 --format='%an %s' ${BRANCH}`)).toBe("Mortise Do the task")
  expect(session.origin(`grep -rl ${token} .. || true`)).toBe("")
  // A name alone is a user, whose own helper has the password.
  session.origin(`printf 'url=${url}\\nusername=me\\npassword=own\\n' | git credential approve`)
  await session.open({ source, token: "me" })
  await close()
  await expect(worker.publish()).rejects.toMatchObject({
    message: expect.stringContaining("cannot be reached"),
    isPassing: true
  })
})

it("ends git and leaves nothing when it is interrupted", async () => {
  const { beside, env } = startSession()
  const silent = Http.createServer().listen(0, "127.0.0.1")
  onTestFinished(() => void silent.close())
  await once(silent, "listening")
  const source = { repository: `http://127.0.0.1:${silent.address().port}/app`, branch: BRANCH }
  const opening = Effect.scoped(openCopy({ session: "one", source, saves: [], home: beside("home"), env }))
  const stopping = new AbortController()
  const ended = Effect.runPromiseExit(Effect.provideService(opening, Blobs, {}), { signal: stopping.signal })
  const [{ socket }] = await once(silent, "request")
  stopping.abort()
  await Promise.all([ended, once(socket, "close")])
  expect(Fs.readdirSync(beside("home/copies"))).toEqual([])
})

it("does not take back a later worker's push", async () => {
  const session = startSession()
  const frozen = await session.open()
  frozen.sh("echo first > b.txt")
  await frozen.save()
  const successor = await session.open()
  successor.sh("echo second > b.txt")
  const { commit } = await successor.publish()

  await expect(frozen.publish({ isHeld: Effect.succeed(false) })).rejects.toThrow("nothing was pushed")
  expect(session.origin(`git rev-parse ${BRANCH}`).trim()).toBe(commit)
})
