/**
 * Replaces a file's content and keeps the rest of it: hard links, owner, extended attributes and ACL.
 *
 * Mostly the new file can be given all of these, and one rename does it. Otherwise the original is set aside under a
 * hidden name, rewritten there while the new file stands in for it, and renamed back. Either way the file's own name
 * shows the whole old or the whole new content at every moment.
 */
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { copyAttributes, type FilePath, ifPermitted } from "./attributes.ts"
import { unlessGone } from "./fsErrors.ts"

/**
 * Renames `staged`, a complete file on the same disk, over `target`, which takes its content and its mode. A write
 * that fails is taken back. The caller holds the lock on `target`.
 */
export const replaceFile = (staged: FilePath, target: FilePath): void => {
  resumeReplace(target)
  const next = Fs.lstatSync(staged)
  const original = statOf(target)
  if (!original?.isFile() || !next.isFile()) return Fs.renameSync(staged, target)
  const isAlike = copyAttributes(target, staged, next.mode)
  if (isAlike && original.nlink === 1) return Fs.renameSync(staged, target)

  const { aside, earlier } = hiddenNames(target)
  const [before, after] = [Fs.readFileSync(target), Fs.readFileSync(staged)]
  if (!ifPermitted(() => Fs.linkSync(target, aside))) {
    if (original.nlink === 1) return Fs.renameSync(staged, target)
    throw new Error("it has hard links, which this user cannot keep")
  }
  try {
    if (original.nlink > 1) Fs.writeFileSync(earlier, before, { flag: "wx", mode: 0o600, flush: true })
    Fs.renameSync(staged, target)
  } catch (error) {
    discard(earlier, aside)
    throw error
  }
  try {
    rewrite(aside, after, next.mode)
    // Waiting for the disk takes long enough for an editor to save, and then what it saved is the content to keep.
    const saved = Fs.readFileSync(target)
    if (!saved.equals(after)) rewrite(aside, saved, next.mode)
  } catch (error) {
    rewrite(aside, before, original.mode)
    Fs.renameSync(target, staged)
    putBack(target)
    throw error
  }
  putBack(target)
}

/**
 * Puts back an original that a killed process left aside, with the content that `target` now has. Returns false if
 * one of its other names has been written since: then each name keeps what it holds, and they are linked no longer.
 */
export const resumeReplace = (target: FilePath): boolean => {
  const { aside, earlier } = hiddenNames(target)
  const original = statOf(aside)
  if (!original?.isFile()) {
    discard(earlier)
    return true
  }
  const standIn = statOf(target)
  if (!standIn) {
    putBack(target)
    return true
  }
  if (!standIn.isFile() || standIn.ino === original.ino) {
    discard(earlier, aside)
    return true
  }
  const content = Fs.readFileSync(target)
  if (original.nlink > 1 && !isCutOffRewrite(Fs.readFileSync(aside), readRegular(earlier), content)) {
    discard(earlier, aside)
    return false
  }
  rewrite(aside, content, standIn.mode)
  putBack(target)
  return true
}

/**
 * Where the original waits, and a copy of what it held. The names follow from the target's, so that whoever writes
 * that file next finds them.
 */
export const hiddenNames = (target: FilePath): { readonly aside: Buffer; readonly earlier: Buffer } => {
  const path = Buffer.from(target)
  const nameStart = path.lastIndexOf(Path.sep) + 1
  const hash = createHash("sha256").update(path.subarray(nameStart)).digest("hex").slice(0, 12)
  const beside = (role: string) =>
    Buffer.concat([path.subarray(0, nameStart), Buffer.from(`.mortise-${hash}-${role}.tmp`)])
  return { aside: beside("original"), earlier: beside("earlier") }
}

const putBack = (target: FilePath) => {
  const { aside, earlier } = hiddenNames(target)
  Fs.renameSync(aside, target)
  discard(earlier)
}

const statOf = (path: FilePath) => unlessGone(() => Fs.lstatSync(path, { throwIfNoEntry: false }))

const discard = (...paths: ReadonlyArray<FilePath>) => {
  for (const path of paths) {
    if (statOf(path)) Fs.unlinkSync(path)
  }
}

const readRegular = (path: FilePath) => statOf(path)?.isFile() ? Fs.readFileSync(path) : undefined

/** It shortens the file last, so that on a full disk the old content still has its blocks to go back to. */
const rewrite = (path: FilePath, content: Buffer, mode: number) => {
  if (!Fs.readFileSync(path).equals(content)) {
    ifPermitted(() => Fs.chmodSync(path, (mode & 0o777) | 0o200))
    const fd = Fs.openSync(path, Fs.constants.O_WRONLY | Fs.constants.O_NOFOLLOW)
    try {
      Fs.writeFileSync(fd, content)
      Fs.ftruncateSync(fd, content.length)
      Fs.fsyncSync(fd)
    } finally {
      Fs.closeSync(fd)
    }
  }
  ifPermitted(() => Fs.chmodSync(path, mode & 0o7777))
}

/** Whether each byte of `held` is the old or the new one, as a rewrite leaves them wherever it stops. */
const isCutOffRewrite = (held: Buffer, before: Buffer | undefined, after: Buffer): boolean => {
  if (before === undefined) return held.equals(after)
  if (held.length < Math.min(before.length, after.length)) return false
  return held.every((byte, index) => byte === after[index] || byte === before[index])
}
