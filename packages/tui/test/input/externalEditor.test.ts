import { makeTempFolder } from "@mortise/testing"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { editExternally } from "../../src/input/externalEditor.ts"

/** The editor is a shell script, in a folder with an awkward name. */
const edit = async (script, settings = (bin) => ({ EDITOR: `"${bin}/edit"` })) => {
  const folder = makeTempFolder({})
  onTestFinished(() => folder.remove())
  const [bin, TMPDIR] = [`${folder.root}/my bin`, `${folder.root}/it's $HOME`]
  for (const path of [bin, TMPDIR]) Fs.mkdirSync(path)
  for (const name of ["edit", "code"]) Fs.writeFileSync(`${bin}/${name}`, `#!/bin/sh\n${script}`, { mode: 0o755 })
  const result = await editExternally("draft", { PATH: `${bin}:${process.env.PATH}`, TMPDIR, ...settings(bin) })
  return { result, left: Fs.readdirSync(TMPDIR) }
}

const error = (part) => ({ error: expect.stringContaining(part) })

it.each([
  ["an edit", `echo " more" >> "$1"`, undefined, "draft more"],
  ["no edit", "", undefined, "draft"],
  ["an emptied file", `: > "$1"`, undefined, ""],
  ["a BOM and CRLF", String.raw`printf '\357\273\277a\r\nb\r\n' > "$1"`, undefined, "a\nb"],
  ["UTF-16", String.raw`printf '\377\376a\000b\000' > "$1"`, undefined, "ab"],
  ["a save by renaming", `echo new > "$1~"; mv "$1~" "$1"`, undefined, "new"],
  [
    "a private file",
    `modes=$(ls -ld "\${1%/*}" "$1" | cut -c1-10); echo $modes > "$1"`,
    undefined,
    "drwx------ -rw-------"
  ],
  ["VISUAL first, with arguments", `echo "$1" > "$2"`, () => ({ VISUAL: "edit 'a b'", EDITOR: "false" }), "a b"],
  ["a path with a space", `echo new > "$1"`, (bin) => ({ VISUAL: " ", EDITOR: `${bin}/edit` }), "new"],
  ["no editor", "", () => ({}), error("Set VISUAL or EDITOR")],
  ["a missing editor", "exit 127", undefined, error("was not found")],
  ["a failed editor", "exit 3", undefined, error("status 3")],
  ["a removed file", `rm "$1"`, undefined, error("removed the file")]
])(
  "handles %s",
  async (_, script, settings, result) => expect(await edit(script, settings)).toEqual({ result, left: [] })
)

it("keeps what an editor saved before it failed", async () => {
  const { result } = await edit(`echo saved > "$1"; exit 1`)
  expect(Fs.readFileSync(/is in (.*)\.$/.exec(result.error)[1], "utf8")).toBe("saved\n")
})

it("says how to make a windowed editor wait", async () => {
  expect((await edit("", () => ({ EDITOR: "code" }))).result).toEqual(error("code --wait"))
  expect((await edit("", () => ({ EDITOR: "code -w" }))).result).toBe("draft")
})
