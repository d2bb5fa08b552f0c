/**
 * The folder of one hold of a working copy, in the state folder's `copies`, which the sandbox hides. It is named after
 * the session, so that absolute paths outlast a move. No two holds share one: while another has that name, as a frozen
 * worker may, it is `ID.MACHINE.OWNER`. An empty file of such a name says whose a session's folder is.
 */
import { isAlive, ownName } from "@mortise/adapters-workspace/state"
import { workingCopiesIn } from "@mortise/config"
import { orUndefined } from "@mortise/core"
import { createHash, randomBytes } from "node:crypto"
import * as Fs from "node:fs"
import * as Os from "node:os"

const NAME = /^[0-9a-f]{12}\.([0-9a-f]{8})\.(\d+-\d+)$/
const TOUCH_MS = 5 * 60_000
/** Another machine's processes cannot be asked, so its folders count as left once nobody has touched them for this long. */
const LEFT_MS = 60 * 60_000

/** The same for all processes that can see one another. */
const machine = () => {
  const namespace = orUndefined(() => Fs.readlinkSync("/proc/self/ns/pid"))
  return createHash("sha256").update(`${Os.hostname()} ${namespace}`).digest("hex").slice(0, 8)
}

export interface Folder {
  readonly path: string
  remove(): Promise<void>
}

/** First removes what dead workers have left. */
export const makeFolder = async (home: string, session: string): Promise<Folder> => {
  Fs.mkdirSync(`${home}/copies`, { recursive: true, mode: 0o700 })
  const copies = workingCopiesIn({ home })
  const here = machine()
  const newName = () => `${randomBytes(6).toString("hex")}.${here}.${ownName()}`
  /** Of several workers that do this at once, the one whose first rename succeeds does the work. */
  const discard = async (path: string, mark: string | undefined) => {
    const claimed = newName()
    if (mark !== undefined && !rename(`${path}/${mark}`, `${path}/${claimed}`)) return
    if (rename(path, `${copies}/${claimed}`)) await removeTree(`${copies}/${claimed}`)
  }
  for (const name of Fs.readdirSync(copies)) {
    const path = `${copies}/${name}`
    const mark = NAME.test(name) ? undefined : orUndefined(() => Fs.readdirSync(path))?.find((it) => NAME.test(it))
    const [, its, owner] = NAME.exec(mark ?? name) ?? []
    if (owner === undefined || (its === here && owner === ownName())) continue
    if (its === here ? !isAlive(owner) : isUntouched(path)) await discard(path, mark)
  }

  const mark = newName()
  const [own, named] = [
    `${copies}/${mark}`,
    `${copies}/${createHash("sha256").update(session).digest("hex").slice(0, 12)}`
  ]
  Fs.mkdirSync(own, { mode: 0o700 })
  Fs.writeFileSync(`${own}/${mark}`, "")
  // This fails if a folder with anything in it has the name.
  const path = rename(own, named) ? named : own
  const touching = setInterval(() => orUndefined(() => Fs.utimesSync(path, new Date(), new Date())), TOUCH_MS).unref()
  return {
    path,
    remove() {
      clearInterval(touching)
      return discard(path, mark)
    }
  }
}

const rename = (from: string, to: string) => {
  try {
    Fs.renameSync(from, to)
    return true
  } catch {
    return false
  }
}

const isUntouched = (path: string) => Date.now() - (orUndefined(() => Fs.statSync(path).mtimeMs) ?? Infinity) > LEFT_MS

/** What cannot be removed is swept once this process has ended. */
const removeTree = async (path: string) => {
  const remove = () => Fs.promises.rm(path, { recursive: true, force: true, maxRetries: 2 })
  await remove().catch(() => {
    makeWritable(Buffer.from(path))
    return remove()
  }).catch(() => undefined)
}

/** Go, for one, leaves its cache read-only. */
const makeWritable = (folder: Buffer) => {
  Fs.chmodSync(folder, 0o700)
  for (const name of Fs.readdirSync(folder, "buffer")) {
    const path = Buffer.concat([folder, Buffer.from("/"), name])
    if (Fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) makeWritable(path)
  }
}
