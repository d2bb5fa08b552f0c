/** What a file has besides its content: its owner, its mode, and its extended attributes, which on Linux hold its ACL. */
import { orUndefined } from "@mortise/core"
import type * as Xattr from "@napi-rs/xattr"
import * as Fs from "node:fs"
import { createRequire } from "node:module"
import { codeOf } from "./fsErrors.ts"

/** A name that is not UTF-8 can only be given as bytes. */
export type FilePath = string | Buffer

/** These vouch for one content, and the system itself drops or renews them when a file is written. */
const BOUND_TO_CONTENT = new Set(["security.capability", "security.ima", "security.evm"])

/** Gives `copy` the owner and attributes of `original`, and `mode`. Returns whether it is sure that none is missing. */
export const copyAttributes = (original: FilePath, copy: FilePath, mode: number): boolean => {
  const { gid, uid } = Fs.lstatSync(original)
  // The mode goes last: a new owner clears the set-id bits, and an ACL sets the others.
  const hasOwner = ifPermitted(() => Fs.lchownSync(copy, uid, gid))
  const hasAttributes = orUndefined(() => copyExtended(original, copy)) === true
  ifPermitted(() => Fs.chmodSync(copy, mode & 0o7777))
  // Other systems keep ACLs where they cannot be listed.
  return hasOwner && hasAttributes && process.platform === "linux"
}

let library: typeof Xattr | undefined

/** Throws where the library has no build, and for an attribute that this user may not set. */
const copyExtended = (original: FilePath, copy: FilePath): boolean => {
  if (typeof original !== "string" || typeof copy !== "string") return false
  library ??= createRequire(import.meta.url)("@napi-rs/xattr") as typeof Xattr
  const { getAttributeSync, listAttributesSync, removeAttributeSync, setAttributeSync } = library
  const namesOf = (path: string) => listAttributesSync(path).filter((name) => !BOUND_TO_CONTENT.has(name))
  const wanted = namesOf(original)
  // A new file inherits its folder's default ACL, which the original may not have.
  for (const name of namesOf(copy)) {
    if (!wanted.includes(name)) removeAttributeSync(copy, name)
  }
  for (const name of wanted) {
    const value = getAttributeSync(original, name)
    if (value === null) return false
    if (!getAttributeSync(copy, name)?.equals(value)) setAttributeSync(copy, name, value)
  }
  return true
}

/** Only root may give a file away, and some file systems have neither owners, modes nor links. */
export const ifPermitted = (operation: () => void): boolean => {
  try {
    operation()
    return true
  } catch (error) {
    if (["EPERM", "EINVAL", "ENOTSUP", "ENOSYS"].includes(codeOf(error))) return false
    throw error
  }
}
