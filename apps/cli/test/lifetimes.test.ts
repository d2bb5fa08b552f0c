/** However Mortise ends, its commands end with it. */
import * as Fs from "node:fs"
import { dirname } from "node:path"
import { describe, expect, it, vi } from "vitest"
import { callLines, hasBubblewrap, project } from "./fixture.ts"

const hasProc = Fs.existsSync("/proc/self")
let count = 0

/** Each test's `sleep` has a duration of its own, by which it is found from outside any namespace. */
const sleepers = (duration) =>
  Fs.readdirSync("/proc").filter((pid) => {
    try {
      return Fs.readFileSync(`/proc/${pid}/cmdline`, "utf8") === `sleep\0${duration}\0`
    } catch {
      return false
    }
  }).length

describe.each(["off", "on"])("with the sandbox %s", (mode) => {
  it.skipIf(!hasProc || (mode === "on" && !hasBubblewrap)).each(["SIGKILL", "SIGINT", "the end of input"])(
    "after %s",
    async (ending) => {
      const duration = `60.${process.pid}${++count}`
      const sleep = `sleep ${duration}`
      const stubborn = `(trap '' TERM HUP; ${sleep}) & (set -m; ${sleep} & wait) & env -i ${sleep} & ${
        mode === "on" ? "setsid" : "nohup"
      } ${sleep} > /dev/null 2>&1 &`
      const calls = [
        ["background_bash", { command: `${stubborn} wait` }],
        ["background_bash", { command: `${stubborn} wait`, pty: true }],
        ["terminal", { action: "start", session_id: "t", command: stubborn }],
        ...mode === "off" ? [`nohup ${sleep} > /dev/null 2>&1 &`] : [],
        ...ending === "the end of input" ? [] : [`${stubborn} wait`]
      ]
      const { launch, root } = project({ "../temp/": "" })
      const temp = `${dirname(root)}/temp`
      const { child, done } = launch(["tools", "run", "--profile", "trusted", "--sandbox", mode], {
        input: null,
        env: { TMPDIR: temp }
      })
      child.stdin.write(callLines(calls))
      const expected = calls.reduce(
        (sum, call) => sum + (typeof call === "string" && call.startsWith("nohup") ? 1 : 4),
        0
      )
      await vi.waitUntil(() => sleepers(duration) === expected, 30_000)

      if (ending.startsWith("SIG")) child.kill(ending)
      else child.stdin.end()
      await done
      const left = () => [sleepers(duration), ...Fs.readdirSync(temp).filter((name) => name.startsWith("mortise"))]
      if (ending === "SIGKILL") await vi.waitUntil(() => left().join() === "0", 10_000)
      expect(left()).toEqual([0])
    }
  )
})
