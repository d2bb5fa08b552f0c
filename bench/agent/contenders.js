/** How to start each agent against a scripted server, and what it calls its tools. */
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { installPeer, MORTISE } from "../harness.js"

/**
 * @typedef {object} Contender
 * @property {(url: string, home: string) => { args: Array<string>, env: Record<string, string> }} start For the terminal.
 * @property {Array<string>} oneTask The further arguments for one task.
 * @property {(path: string) => { name: string, args: object }} read
 * @property {(path: string, from: string, to: string) => { name: string, args: object }} edit
 */

/** @type {Contender} */
export const mortise = {
  start: (url) => ({
    args: [
      MORTISE,
      "--model",
      "openai-compatible/mock",
      "--base-url",
      url
    ],
    env: {}
  }),
  oneTask: ["-p", "go", "--profile", "trusted", "--output", "jsonl"],
  read: (path) => ({ name: "read_file", args: { path } }),
  edit: (path, from, to) => ({ name: "edit_file", args: { path, old_string: from, new_string: to } })
}

export const PI_VERSION = "1.10.0"

/** @type {Contender} */
export const pi = {
  start(url, home) {
    const settings = join(home, ".pi/agent")
    const mock = {
      baseUrl: url,
      api: "openai-completions",
      apiKey: "none",
      models: [{ id: "mock", contextWindow: 10_000_000 }]
    }
    mkdirSync(settings, { recursive: true })
    writeFileSync(join(settings, "models.json"), JSON.stringify({ providers: { mock } }))
    writeFileSync(join(settings, "settings.json"), JSON.stringify({ defaultProvider: "mock", defaultModel: "mock" }))
    return {
      args: [
        join(installPeer("@earendil-works/pi-coding-agent", PI_VERSION), "dist/bundle/cli.js")
      ],
      env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" }
    }
  },
  oneTask: ["--mode", "json", "-p", "go"],
  read: (path) => ({ name: "read", args: { path } }),
  edit: (path, from, to) => ({ name: "edit", args: { path, edits: [{ oldText: from, newText: to }] } })
}
