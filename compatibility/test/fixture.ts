import { makeTempFolder, startMockProvider } from "@mortise/testing"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { folder } from "./compile.ts"

export const sourceOf = (program) => Fs.readFileSync(Path.join(folder, "0.1", program), "utf8")
export const builtFile = (program) => Path.join(folder, "dist/0.1", program.replace(/ts$/, "js"))

/**
 * Runs a command in a new folder, with a model that makes `calls` and then says "Finished.". `interact` may talk to it meanwhile,
 * and ends it by returning true.
 */
export const runCommand = async ([command, ...args], { calls = [], env, files = {}, interact } = {}) => {
  const { home, remove, root } = makeTempFolder(files)
  const script = [...calls.map(([name, args]) => ({ calls: [{ name, args }] })), { text: "Finished." }]
  const provider = await startMockProvider(script)
  const child = spawn(command, args, {
    cwd: root,
    detached: true,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      MORTISE_HOME: home,
      MORTISE_MODEL: "openai-compatible/mock",
      MORTISE_BASE_URL: provider.url,
      ...env
    }
  })
  const end = () => process.kill(-Number(child.pid))
  const deadline = setTimeout(end, 100_000)
  const output = { stdout: "", stderr: "" }
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text))
  const closed = once(child, "close")
  const sees = async (pattern) => {
    while (!pattern.test(output.stdout)) {
      const hasEnded = await Promise.race([once(child.stdout, "data").then(() => false), closed.then(() => true)])
      if (hasEnded) throw new Error(`It ended before printing ${pattern}:\n${output.stdout}${output.stderr}`)
    }
    return pattern.exec(output.stdout)
  }
  try {
    const isEndedHere = await interact?.({ sees, type: (text) => child.stdin.write(text) })
    if (isEndedHere === true) end()
    const [status] = await closed
    if (isEndedHere !== true && status !== 0) throw new Error(`It ended with status ${status}:\n${output.stderr}`)
    const last = provider.requests.at(-1)?.body
    const names = Fs.readdirSync(root, { recursive: true }).filter((name) =>
      Fs.statSync(Path.join(root, name)).isFile()
    )
    return {
      lines: output.stdout.trim().split("\n"),
      stderr: output.stderr,
      offered: last?.tools.map((tool) => tool.function.name),
      /** Those of the tools, as the model got them. */
      results: last?.messages.filter(({ role }) => role === "tool").map(({ content }) => content),
      files: Object.fromEntries(names.map((name) => [name, Fs.readFileSync(Path.join(root, name), "utf8")]))
    }
  } finally {
    clearTimeout(deadline)
    if (child.exitCode === null && child.signalCode === null) end()
    await provider.close()
    remove()
  }
}

const NODE = [process.execPath, "--import", new URL("ollamaIsMock.js", import.meta.url).href]

export const run = (program, options) => runCommand([...NODE, builtFile(program)], options)

/** For a program that only exports something: `code` uses that, as `program`, and finds its packages with `fromProgram`. */
export const use = (program, code, options) => {
  const script = `
    import { createRequire } from "node:module"
    const file = ${JSON.stringify(builtFile(program))}
    const fromProgram = createRequire(file).resolve
    const program = await import(file)
    ${code}`
  return runCommand([...NODE, "--input-type=module", "-e", script], options)
}
