import { makeTempFolder } from "@mortise/testing"
import { execFileSync } from "node:child_process"
import { expect, it, onTestFinished } from "vitest"

it("a look at a pipe does not keep Node from following the links to a module", () => {
  const { remove, root } = makeTempFolder({ "a.cjs": "", "real/b.cjs": "" })
  onTestFinished(remove)
  const script = `
    import { createRequire } from "node:module"
    import { entryAt } from "${new URL("../dist/paths.js", import.meta.url).href}"
    const { resolve } = createRequire("${root}/")
    resolve("./a.cjs")
    entryAt("pipe")
    console.log(resolve("./link/b.cjs"))`
  execFileSync("sh", ["-c", "mkfifo pipe; ln -s real link"], { cwd: root })
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: root, encoding: "utf8" }))
    .toBe(`${root}/real/b.cjs\n`)
})
