import { makeTempFolder } from "@mortise/testing"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { onTestFinished } from "vitest"

/** Worked out here as docs/formats.md gives it, so that a change to the product's keys fails a test. */
export const keyOf = (text, digits = 32) => createHash("sha256").update(text).digest("hex").slice(0, digits)

const filesIn = (folder) =>
  Fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    Fs.statSync(Path.join(folder, name)).isFile()
  )

/** A copy of one release's state folder, and of the project that lay at `/NAME`, as if it had always lain here. */
export const openSample = (release, name = "project") => {
  const { home, remove, root } = makeTempFolder()
  onTestFinished(remove)
  // The keys keep their length, so one inside a database can be replaced too.
  const rekey = (text) => [32, 16].reduce((now, n) => now.replaceAll(keyOf(`/${name}`, n), keyOf(root, n)), text)
  for (const [from, to] of [["state", home], [name, root]]) {
    const folder = Path.join(import.meta.dirname, release, from)
    for (const file of filesIn(folder)) {
      const target = Path.join(to, rekey(file).replace(/^dot-git\b/, ".git"))
      Fs.mkdirSync(Path.dirname(target), { recursive: true })
      Fs.writeFileSync(target, rekey(Fs.readFileSync(Path.join(folder, file), "latin1")), "latin1")
      // Snapshots record modes, and git does not keep them.
      Fs.chmodSync(target, 0o644)
    }
  }
  return {
    place: { cwd: root, home, env: { HOME: home } },
    /** The project's files as they are now. */
    files: () => Object.fromEntries(filesIn(root).map((file) => [file, Fs.readFileSync(`${root}/${file}`, "utf8")])),
    stored: (pattern) => Path.join(home, filesIn(home).find((file) => pattern.test(file)))
  }
}
