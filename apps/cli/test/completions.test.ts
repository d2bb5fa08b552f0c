import { execFileSync } from "node:child_process"
import { expect, it } from "vitest"
import { project } from "./fixture.ts"

const OFFERS = {
  "mortise gr": "graph",
  "mortise graph caller": "callers",
  "mortise --profile tr": "trusted",
  "mortise --model x doctor --js": "--json",
  "mortise --cwd s": "src",
  "mortise completions ": "bash zsh fish"
}

it("completes commands, flags and their values in bash", async () => {
  const { mortise, root } = project({ "src/a.ts": "", "some.txt": "" })
  const { stdout: script } = await mortise(["completions", "bash"])
  expect(script).not.toContain("--completions")
  const press = `for COMP_LINE; do
    read -ra COMP_WORDS <<< "$COMP_LINE"; [[ $COMP_LINE == *" " ]] && COMP_WORDS+=("")
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _mortise mortise "\${COMP_WORDS[COMP_CWORD]}"; echo "\${COMPREPLY[*]}"
  done`
  const offered = execFileSync("bash", ["-s", ...Object.keys(OFFERS)], {
    cwd: root,
    input: script + press,
    encoding: "utf8"
  })
  expect(offered.trimEnd().split("\n")).toEqual(Object.values(OFFERS))
})

it("names the shells that it knows", async () => {
  const { status, stderr } = await project().mortise(["completions", "csh"])
  expect([status, stderr]).toEqual([2, expect.stringMatching(/bash.*zsh.*fish/)])
})
