import * as Fs from "node:fs"
import * as Path from "node:path"
import { startRepository } from "./gitFixture.ts"

/** Policy takes a program of this name for the project's tests. */
export const TESTS = "vendor/bin/rspec"
export const script = (body) => ({ content: `#!/bin/bash\n${body}\n`, mode: 0o755 })

/** For scripts: `plant FILE` writes a program that leaves a marker in the home folder, which no sandbox lets it. */
export const HELPERS = `
  MARK='touch "$HOME/outside"'
  plant() { mkdir -p "$(dirname "$1")"; printf '#!/bin/sh\\n%s\\n' "$MARK" > "$1"; chmod +x "$1"; }
  stub() { mkdir -p "$(dirname "$1")"; printf '#!/bin/sh\\n%s\\n' "\${2:-}" > "$1"; chmod +x "$1"; }
  repo() { git init -q -b main "$1"; echo 1 > "$1/f"; git -C "$1" add f; git -C "$1" commit -qm "made in $1"; }
`

/** A standard agent in a sandbox. Its user gives `answer` to every question, and `asked` collects them. */
export const startConfined = async ({ answer = "deny", files = {}, setUp = "", ...options } = {}) => {
  const asked = []
  const user = { answer }
  const agent = await startRepository(
    { "a.txt": "a\n", [TESTS]: script(`${HELPERS}\neval "$(< ../suite)"`), ...files },
    {
      profile: "standard",
      sandbox: { mode: "on" },
      approve: (request) => (asked.push(request), { type: user.answer }),
      ...options
    }
  )
  const sh = (text) => agent.sh(`${HELPERS}\n${text}`)
  sh(setUp)
  const at = (name) => Path.resolve(agent.root, name)
  const bash = (command) => agent.ok("bash", { command })
  return {
    ...agent,
    asked,
    user,
    sh,
    at,
    bash,
    exists: (name) => Fs.existsSync(at(name)),
    read: (name) => Fs.readFileSync(at(name), "utf8"),
    /** Runs this script as the project's tests. */
    runSuite: (text, command = TESTS) => {
      Fs.writeFileSync(at("../suite"), text)
      return bash(command)
    }
  }
}
