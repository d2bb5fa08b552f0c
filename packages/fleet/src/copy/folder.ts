/**
 * The folder of one hold of a working copy: `copies/ID.MACHINE.OWNER` in the state folder, which the sandbox hides. No
 * two holds share one, so a worker that thaws has only its own to touch.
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
export const makeFolder = async (home: string): Promise<Folder> => {
  Fs.mkdirSync(`${home}/copies`, { recursive: true, mode: 0o700 })
  const copies = workingCopiesIn({ home })
  const here = machine()
  const newPath = () => `${copies}/${randomBytes(6).toString("hex")}.${here}.${ownName()}`
  for (const name of Fs.readdirSync(copies)) {
    const [, its, owner] = NAME.exec(name) ?? []
    if (owner === undefined || (its === here && owner === ownName())) continue
    const path = `${copies}/${name}`
    if (its === here ? isAlive(owner) : !isUntouched(path)) continue
    // Of several workers that sweep at once, the one whose rename succeeds does the work.
    const claimed = newPath()
    if (await Fs.promises.rename(path, claimed).then(() => true, () => false)) await removeTree(claimed)
  }

  const path = newPath()
  Fs.mkdirSync(path, { mode: 0o700 })
  const touching = setInterval(() => orUndefined(() => Fs.utimesSync(path, new Date(), new Date())), TOUCH_MS).unref()
  return {
    path,
    remove() {
      clearInterval(touching)
      return removeTree(path)
    }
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
