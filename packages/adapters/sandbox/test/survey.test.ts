import { UNASKED } from "@mortise/core"
import { makeTempFolder } from "@mortise/testing"
import { execFileSync } from "node:child_process"
import * as Path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, it, onTestFinished, vi } from "vitest"
import { makeGitSettings } from "../src/repositories/gitSettings.ts"
import { makeScanner } from "../src/repositories/scan.ts"
import { makeSurveyor, surveyFor } from "../src/rules/survey.ts"

/** Each changes what has to be protected or hidden. */
const CHANGES = [
  "mkdir ~/.aws",
  "mkdir -p ~/.config/gh",
  "touch ~/.netrc",
  "git init -q lib",
  "git config core.hooksPath hooks; mkdir hooks",
  "echo 'sh tools/a.sh' > hooks/pre-commit",
  "echo 'sh tools/b.sh' > hooks/pre-commit",
  "echo 'python3 tools/main.py' > tools/b.sh",
  "echo 'import deep' > tools/main.py; mkdir -p tools/deep/er; touch tools/deep/a.py",
  "echo 'import other' > tools/deep/er/b.py; touch tools/other.py",
  "mv tools moved; ln -s moved tools",
  "cp -r moved copy; ln -sfn copy tools",
  "echo 'sh tools/c.sh; cat ./data' >> hooks/pre-commit; touch data",
  "chmod +x data",
  "touch lefthook.yml",
  "printf '[include]\\npath = workspace/shared.config\\n' > ~/.gitconfig",
  "printf '[core]\\npager = ./pager\\n' > shared.config",
  "rm -r hooks"
]

// An entry that changed a moment ago is checked in another way than one that has long been as it is.
it.each([["a moment ago", 0], ["long ago", 3_600_000]])(
  "gives a survey again only while it is true, where the last change was %s",
  async (_, ageMs) => {
    const { remove, root } = makeTempFolder({ "tools/": "" })
    const { now } = Date
    vi.spyOn(Date, "now").mockImplementation(() => now() + ageMs)
    onTestFinished(() => void vi.restoreAllMocks())
    onTestFinished(remove)
    const options = { root, env: { PATH: process.env.PATH, HOME: Path.dirname(root), GIT_CONFIG_NOSYSTEM: "1" } }
    const sh = (script) => execFileSync("bash", ["-ec", script], { cwd: root, env: options.env })
    sh("git init -q")
    const outside = { settings: [".mortise"], commands: [] }
    const site = { options, outside, git: makeGitSettings(options), scan: makeScanner(), showsSockets: false }
    const request = { cwd: root, writable: [root], clearance: UNASKED }
    const surveyor = makeSurveyor()
    const summary = ({ guards, rules }) => JSON.stringify({ guards, rules })

    let last = await surveyor(site, request)
    for (const change of CHANGES) {
      // Past a tick of the file system's clock.
      await sleep(15)
      sh(change)
      const fresh = summary(await surveyFor(site, request))
      expect(fresh, `${change}`).not.toBe(summary(last))
      last = await surveyor(site, request)
      expect(summary(last), `${change}`).toBe(fresh)
    }
    if (ageMs === 0) return
    last = await surveyor(site, request)
    sh("touch .git/index.lock")
    expect(await surveyor(site, request)).toBe(last)
  }
)
