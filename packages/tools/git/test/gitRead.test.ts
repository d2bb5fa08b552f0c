import { CONFLICT, has, startRepository } from "#sdk/gitFixture.ts"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"

const READS = [
  ["git_status", {}],
  ["git_diff", {}],
  ["git_diff", { staged: true }],
  ["git_diff", { ref: "HEAD~1" }],
  ["git_log", { path: "é.txt" }],
  ["git_show", { ref: "HEAD" }],
  ["git_show", { ref: "HEAD", path: "é.txt" }],
  ["git_blame", { path: "é.txt" }]
]
const readAll = ({ ok }) => Promise.all(READS.map(([name, args]) => ok(name, args)))

const FILES = { "é.txt": "top\n\n1\n2\n3\n4\n5\n", "b.txt": "b\n", ".gitattributes": "*.txt diff=x\n" }
const HISTORY = `echo 6 >> é.txt; git commit -qam sécond; git mv b.txt c.txt; echo 7 >> é.txt; echo new > new.txt`

describe.skipIf(!has("git", "--version"))("git readers", () => {
  it("word their answers compactly", async () => {
    const repo = await startRepository(FILES, { profile: "restricted" })
    repo.sh(HISTORY)
    const [second, first] = repo.sh("git log --format=%h --abbrev=8").split("\n")
    expect(await repo.ok("git_status")).toBe(
      `On branch main at ${second}.\nStaged:\n  renamed: b.txt -> c.txt\nNot staged:\n  modified: é.txt\nUntracked:\n  new.txt`
    )
    expect(await repo.ok("git_log", { n: 1 }))
      .toBe(`${second} 2024-03-15 Tést Author: sécond\n[There are more. Raise n to see them.]`)
    expect(await repo.ok("git_blame", { path: "é.txt", start_line: 7, end_line: 99 })).toBe(
      `é.txt:7 ${first} Tést Author 2024-03-15 5\né.txt:8 ${second} Tést Author 2024-03-15 6\n` +
        "é.txt:9 00000000 (not committed) 7\n"
    )
    expect(await repo.ok("git_diff")).toBe(repo.sh("git -c core.quotepath=off -c core.abbrev=8 diff"))
    expect(await repo.ok("git_diff", { ref: "HEAD~1...HEAD" })).toContain("+6\n")
    expect(await repo.ok("git_show", { ref: ":/first" })).toContain("+top\n")
    expect(await repo.ok("git_show", { ref: "HEAD~1:b.txt" })).toBe("b\n")
  })

  it("give the same answers under any settings, and run or write nothing", async () => {
    const plain = await startRepository(FILES)
    plain.sh(HISTORY)
    const env = {
      GIT_DIR: "/missing",
      GIT_INDEX_FILE: "/missing",
      GIT_DIFF_OPTS: "-u0",
      GIT_EXTERNAL_DIFF: "false",
      GIT_GLOB_PATHSPECS: "1",
      GIT_LITERAL_PATHSPECS: "1",
      LANGUAGE: "de",
      COLUMNS: "20"
    }
    const repo = await startRepository(FILES, { env })
    repo.sh(`${HISTORY}
      printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" > ../run; chmod +x ../run; cp ../run .git/hooks/post-index-change
      echo '.gitattributes filter=a=b' > .git/info/attributes; touch -d 2001-01-01T00:00:00 .gitattributes
      for key in core.fsmonitor core.pager diff.external diff.x.command diff.x.textconv gpg.program \
        filter.a=b.{clean,smudge,process}; do git config $key "$HOME/run"; done
      for key in diff.{noprefix,mnemonicPrefix,relative,suppressBlankEmpty,x.binary} filter.a=b.required core.quotepath \
        log.{showSignature,follow,decorate} status.{short,branch,showStash} blame.{showEmail,blankBoundary}
        do git config $key true; done
      for pair in color.ui=always color.diff=always diff.context=0 diff.orderFile=missing diff.algorithm=patience \
        diff.renames=false diff.x.xfuncname=^1 status.renames=false status.showUntrackedFiles=no log.date=relative \
        format.pretty=raw blame.ignoreRevsFile=missing i18n.logOutputEncoding=latin1 i18n.commitEncoding=latin1 \
        core.abbrev=20 core.bigFileThreshold=1; do git config "\${pair%=*}" "\${pair#*=}"; done
      git config --global trace2.normalTarget "$PWD/ran"`)
    const snapshot = () => repo.sh("find . -type f -exec cksum {} + | sort")
    const before = snapshot()
    expect(await readAll(repo)).toEqual(await readAll(plain))
    expect(snapshot()).toBe(before)
  })

  it("run nothing through a submodule, and fetch nothing for a partial clone", async () => {
    const repo = await startRepository({ "a.txt": "a\n" })
    repo.sh(`git clone -q . ../inner; git -c protocol.file.allow=always submodule -q add "$HOME/inner" inner
      git commit -qm inner; git config diff.submodule diff; cd inner; echo '* filter=y' > .gitattributes; echo b > a.txt
      git config filter.y.clean 'touch ~/ran; cat'; git config core.fsmonitor 'touch ~/ran'`)
    expect(await repo.ok("git_status")).toContain("inside submodules are not shown")
    for (const args of [{}, { ref: "HEAD~1" }]) await repo.ok("git_diff", args)
    repo.sh(`id=$(git rev-parse HEAD:a.txt); rm -f .git/objects/\${id:0:2}/\${id:2}; git remote add origin ~/inner
      git config remote.origin.promisor true; git config remote.origin.uploadpack 'touch ~/ran; git-upload-pack'`)
    expect(await repo.fails("git_show", { ref: "HEAD", path: "a.txt" })).toContain("partial clone")
    expect(repo.sh("ls ~")).not.toContain("ran")
  })

  it("compare Git LFS files by hash, and show no content of filtered files", async () => {
    const repo = await startRepository({ ".gitattributes": "*.bin filter=lfs\n*.enc filter=crypt\n" })
    const hash = createHash("sha256").update("plain\n").digest("hex")
    repo.sh(`git config filter.lfs.clean "cat >/dev/null; printf 'version v1\\noid sha256:${hash}\\nsize 6\\n'"
      git config filter.crypt.clean 'tr a-z b-za'
      for name in same.bin other.bin a.enc; do echo plain > $name; done; git add -A; git commit -qm filtered
      echo PLAIN > other.bin; touch -d 2001-01-01T00:00:00 *`)
    expect((await repo.ok("git_status")).split("\n").slice(2)).toEqual([
      '  modified: a.enc (may be unchanged: its filter "crypt" was not run)',
      "  modified: other.bin (kept by Git LFS)"
    ])
    expect(await repo.ok("git_diff")).not.toMatch(/plain|same/i)
    expect(await repo.ok("git_diff", { ref: "HEAD" })).not.toMatch(/plain|same/i)
    expect(await repo.ok("git_diff", { ref: "HEAD~1" })).toContain("same.bin")
    expect(await repo.ok("git_blame", { path: "a.enc" })).toContain("as HEAD stores it")
    repo.sh("git add -A")
    expect(await repo.ok("git_diff", { ref: "HEAD~1" })).toContain("+qmbjo\n")
  })

  it.each(["a b.txt", "*.txt", "[x].txt", ":x.txt", ":(top)x.txt", "-x.txt", "地図.txt", 'q"\t.txt'])(
    "take %j as a plain name",
    async (path) => {
      const { ok, root, sh } = await startRepository({ [path]: "mine\n", "x.txt": "decoy\n" })
      sh("echo decoy >> x.txt; git commit -qam decoy; echo decoy >> x.txt")
      Fs.appendFileSync(`${root}/${path}`, "more\n")
      const results = await Promise.all(["git_diff", "git_log", "git_blame"].map((name) => ok(name, { path })))
      expect(results.join()).toMatch(/\+more.*first.*mine/s)
      expect(results.join()).not.toContain("decoy")
      expect(await ok("git_show", { ref: "HEAD", path })).toBe("mine\n")
    }
  )

  it("refuse bad input with its cause", async () => {
    const { fails } = await startRepository({ "a.txt": "a\n", "d/bin": "\0" })
    for (
      const [name, args, cause] of [
        ["git_diff", { ref: "--output=made" }, "not a ref"],
        ["git_diff", { ref: "HEAD..--output=made" }, "not a ref"],
        ["git_diff", { ref: "a.txt" }, "names no commit"],
        ["git_diff", { path: "typo.txt" }, "does not exist"],
        ["git_diff", { path: "../x" }, "outside"],
        ["git_show", { ref: "HEAD@{99}" }, "names no commit"],
        ["git_show", { ref: "^HEAD" }, "names no commit"],
        ["git_show", { ref: "HEAD", path: "b.txt" }, "is not in commit"],
        ["git_log", { since: "the other day" }, "since cannot"],
        ["git_log", { since: "2024-02-30" }, "since cannot"],
        ["git_log", { since: "03/04/2024" }, "since cannot"],
        ["git_blame", { path: "a.txt", start_line: 5 }, "only 1 line"],
        ["git_blame", { path: "a.txt", start_line: 2, end_line: 1 }, "before"],
        ["git_blame", { path: "d" }, "is a folder"],
        ["git_blame", { path: "d/bin" }, "binary"]
      ]
    ) expect(await fails(name, args)).toContain(cause)
  })

  it("read since as written", async () => {
    const { ok } = await startRepository({})
    for (const since of ["2024-03-15", "2024-03-15T12:00Z", "2024-03-15 13:00 +0100", "200 years ago"]) {
      expect(await ok("git_log", { since })).toContain("first")
    }
    for (const since of ["2024-03-15T12:00:01Z", "yesterday", "2.weeks.ago", "last month", "2200-01-01"]) {
      expect(await ok("git_log", { since })).toContain("No commits match")
    }
  })

  it("work with no repository, no commits, a conflict and a detached HEAD", async () => {
    const { fails, ok, sh } = await startRepository({ "a.txt": "a\n" }, { init: false })
    expect(await fails("git_status")).toContain("not in a git repository")
    sh("git init -q -b main; git add a.txt")
    expect(await ok("git_status")).toBe("On branch main, with no commits yet.\nStaged:\n  added: a.txt")
    for (const args of [{ staged: true }, { ref: "HEAD" }]) expect(await ok("git_diff", args)).toContain("+a\n")
    expect(await ok("git_log")).toBe("No commits yet.")
    expect(await fails("git_show", { ref: "HEAD" })).toContain("no commits yet")
    sh(`git commit -qm first; ${CONFLICT}; git rebase other || true`)
    expect(await ok("git_status")).toMatch(/detached.*\nA rebase is in progress.\nConflicts:\n {2}both modified: a.txt/)
    sh("git rebase --abort; git merge other || true")
    expect(await ok("git_status")).toContain("A merge is in progress")
    expect(await ok("git_diff")).toContain("+<<<<<<< HEAD\n ours\n")
    expect(await ok("git_blame", { path: "a.txt" })).toContain("2024-03-15 theirs")
    sh("echo both > a.txt; git commit -qam merged")
    expect(await ok("git_show", { ref: "HEAD" })).toMatch(/Merge: .*-ours\n\+both/s)
  })

  it("say when git is missing", async () => {
    const { root, sh } = await startRepository({})
    sh("ln -s $(type -P bash cat sh env) .")
    const { fails } = await startRepository({}, { env: { PATH: root } })
    expect(await fails("git_status")).toContain("git is not installed")
  })

  it("stay within a root that is a subfolder", async () => {
    const files = { "app/a.txt": "a\n", "outer.txt": "outer\n" }
    const { fails, ok, sh } = await startRepository(files, { sub: "app" })
    sh(
      "echo outer >> outer.txt; git commit -qam outer; echo outer >> outer.txt; echo b >> app/a.txt; touch outer app/n"
    )
    const results = await Promise.all([
      ok("git_status"),
      ok("git_diff"),
      ok("git_diff", { ref: "HEAD~1" }),
      ok("git_show", { ref: "HEAD~1" }),
      ok("git_show", { ref: "HEAD:" }),
      ok("git_blame", { path: "a.txt" })
    ])
    for (const result of results) expect(result).toContain("a.txt")
    expect(results.join() + await ok("git_log")).not.toMatch(/outer|app/)
    for (const ref of ["HEAD:outer.txt", "HEAD:../outer.txt", "HEAD^{tree}"]) await fails("git_show", { ref })
  })

  it("leave secrets out unless the call names the file, which policy then sees", async () => {
    const files = { ".env": "KEY=hunter2\n", 'a "b/x.pem': "hunter2\n", "id_rsa": "hunter2\n".repeat(9), "z": "z\n" }
    const { fails, ok, sh } = await startRepository(files, { profile: "restricted" })
    sh(
      `printf -- '-- a/z\\n++ b/z\\nhunter3\\n' | tee -a .env */x.pem; git mv id_rsa moved; echo x >> moved; echo y >> z`
    )
    for (const result of [await ok("git_diff", { ref: "HEAD" }), await ok("git_show", { ref: "HEAD" })]) {
      expect(result).not.toContain("hunter")
      expect(result).toMatch(/\.env may hold secrets.*\n\+[yz]\n$/s)
    }
    for (const args of [{ ref: "HEAD:.env" }, { ref: "HEAD:./.env" }, { ref: "HEAD", path: ".env" }]) {
      expect(await fails("git_show", args)).toContain("secrets")
    }
    const blob = sh("git tag blob HEAD:.env; git rev-parse blob").trim()
    for (const ref of [blob, "blob", ":.env", ":0:.env", `${blob}..${blob}`]) {
      for (const name of ["git_show", "git_diff"]) expect(await fails(name, { ref })).toContain("names no commit")
    }
    const trusted = await startRepository(files)
    trusted.sh("echo more >> .env")
    expect(await trusted.ok("git_diff", { path: ".env" })).toContain("hunter2")
  })

  it("stop at the limit of output", async () => {
    const { ok, sh } = await startRepository({ "big.txt": "" })
    sh("seq 1000000 > big.txt; mkdir many; touch many/{1..101}")
    const spill = /read_file (\S+)/.exec(await ok("git_diff"))[1]
    expect(Fs.readFileSync(spill, "utf8").slice(4_000_000)).toBe("\n[Stopped after 4000000 characters. Ask for less.]")
    expect(await ok("git_status")).toMatch(/Untracked:\n {2}many\/$/)
  })
})
