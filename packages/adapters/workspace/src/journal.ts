/** Journal records as files: `journal/ROOT/ID.OWNER.json` under the state folder, where ROOT is a hash. */
import type { Journal } from "@mortise/core"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { inHome, unlessGone } from "./fsErrors.ts"
import { isAlive, ownName } from "./owner.ts"

const FILE_NAME = /^(?<id>\w+)\.(?<owner>\d+-\d+)\.json(?<draft>\.new)?$/

export const diskJournal = (home: string, root: string): Journal => {
  const folder = Path.join(home, "journal", createHash("sha256").update(root).digest("hex").slice(0, 16))
  const fileOf = (id: string) => Path.join(folder, `${id}.${ownName()}.json`)

  return {
    save: (id, record) =>
      inHome(home, () => {
        const file = fileOf(id)
        Fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
        Fs.writeFileSync(`${file}.new`, record, { flush: true })
        Fs.renameSync(`${file}.new`, file)
      }),

    remove: (id) => inHome(home, () => Fs.unlinkSync(fileOf(id))),

    abandoned: inHome(home, () =>
      (Fs.existsSync(folder) ? Fs.readdirSync(folder) : []).flatMap((name) => {
        const { draft, id, owner = "" } = FILE_NAME.exec(name)?.groups ?? {}
        if (id === undefined || (owner !== ownName() && isAlive(owner))) return []
        const file = Path.join(folder, name)
        if (draft !== undefined) Fs.rmSync(file, { force: true })
        const record = unlessGone(() => Fs.readFileSync(file, "utf8"))
        const claim = inHome(home, () => {
          unlessGone(() => Fs.renameSync(file, fileOf(id)))
          return Fs.existsSync(fileOf(id))
        })
        return record === undefined ? [] : [{ id, record, claim }]
      }))
  }
}
