import { BIN, project, works } from "#cli/fixture.ts"
import { PROMPT } from "#cli/terminal.ts"
import { execFileSync } from "node:child_process"
import { expect, it, onTestFinished, vi } from "vitest"

it.skipIf(!works("tmux -V"))("leaves nothing of the prompt in tmux's history, after a resize or ctrl+l", async () => {
  const { home, root } = project()
  const env = { PATH: process.env.PATH, HOME: home, MORTISE_HOME: home }
  const tmux = (...args) => execFileSync("tmux", ["-u", "-S", `${root}/socket`, ...args], { env, encoding: "utf8" })
  const text = () => tmux("capture-pane", "-p", "-S", "-")
  const sees = (pattern) => vi.waitFor(() => expect(text()).toMatch(pattern), 20_000)
  tmux("new-session", "-d", "-x", "100", "-y", "12", "-c", root, BIN, "--model", "ollama/x", "--sandbox", "off")
  onTestFinished(() => void tmux("kill-server"))

  await sees(PROMPT)
  tmux("send-keys", "!seq 30", "Enter")
  await sees(/\n30\n[^]*Ask anything/)
  tmux("send-keys", `FIRST ${"word ".repeat(15)}LAST`)
  await sees("LAST")
  tmux("resize-window", "-x", "40")
  await sees(/FIRST.*\n {2}word/)
  for (const [keys, shown] of [["\f1", "LAST1"], ["2", "LAST12"], ["3", "LAST123"]]) {
    tmux("send-keys", "-l", keys)
    await sees(shown)
  }
  expect(text().match(/^30$|FIRST|LAST/gm)).toEqual(["30", "FIRST", "LAST"])
})
