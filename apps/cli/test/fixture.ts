import { makeTempFolder, startMockProvider } from "@mortise/testing"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"

/** `MORTISE_BIN` points the tests at an installed copy. */
const BIN = process.env.MORTISE_BIN ?? fileURLToPath(new URL("../dist/bin.js", import.meta.url))

/** A project on disk, and a way to run the built program in it. */
export const project = (files = {}) => {
  const folder = makeTempFolder(files)
  onTestFinished(() => folder.remove())
  const launch = (args, { env, input = "" } = {}) => {
    const child = spawn(BIN, args, {
      cwd: folder.root,
      env: { PATH: process.env.PATH, MORTISE_HOME: folder.home, ...env }
    })
    const seen = { stdout: "", stderr: "" }
    for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (seen[name] += text))
    child.stdin.on("error", () => {})
    if (input !== null) child.stdin.end(input)
    return { child, seen, done: once(child, "close").then(([status]) => ({ status, ...seen })) }
  }
  return { root: folder.root, launch, mortise: (args, options) => launch(args, options).done }
}

export const provider = async (script) => {
  const server = await startMockProvider(script)
  onTestFinished(() => server.close())
  return { ...server, flags: ["--model", "openai-compatible/mock", "--base-url", server.url] }
}

export const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line))
export const call = (name, args) => ({ calls: [{ name, args }] })
