/** Lays a session's saves over a fresh checkout. No path is written through a link, so nothing lands outside. */
import { native, statOf } from "@mortise/adapters-snapshots/tree"
import { Paths } from "@mortise/core"
import * as Fs from "node:fs"
import { statWithin } from "./disk.ts"
import { damaged, decodeBlob, type Entry, type Header, placed, SMALL_BYTES } from "./format.ts"

type Get = (hash: string) => Promise<Uint8Array>

export interface Saved extends Pick<Header, "named" | "unkept"> {
  readonly files: Map<string, Entry>
  readonly state: Map<string, Entry>
  /** How many saves it took, with the whole one. */
  readonly count: number
  /** The content of the blobs that were read on the way and hold little, by their hashes. */
  readonly small: Map<string, Buffer>
}

/** Each save names the one before it, so only the last is needed. */
export const readSaves = async (last: string | undefined, get: Get): Promise<Saved> => {
  const [files, state, small] = [new Map<string, Entry>(), new Map<string, Entry>(), new Map<string, Buffer>()]
  const headers: Array<Header> = []
  for (let hash = last; hash !== undefined; hash = headers.at(-1)?.after) {
    const blob = decodeBlob(await get(hash))
    const header = blob.header()
    headers.push(header)
    if (blob.content.length < SMALL_BYTES) small.set(hash, blob.content)
    for (const entry of header.files) if (!files.has(entry.path)) files.set(entry.path, placed(entry, hash))
    for (const entry of header.state) if (!state.has(entry.path)) state.set(entry.path, placed(entry, hash))
  }
  const { named = [], unkept = [] } = headers[0] ?? {}
  return { files, state, named, unkept, count: headers.length, small }
}

/** `areas` gives the entries for each folder. Nothing else may be writing there. */
export const restore = async (
  areas: ReadonlyArray<readonly [top: string, entries: Map<string, Entry>]>,
  get: Get,
  small: Saved["small"]
): Promise<void> => {
  // A folder sorts before what is in it.
  const all = areas.flatMap(([top, entries]) =>
    [...entries.values()].sort((a, b) => a.path < b.path ? -1 : 1).map((entry) => ({ ...entry, top }))
  )
  const pieces = new Map<string, Array<{ path: string; from: number; size: number; to: number }>>()
  for (const { kind, parts, path, top } of all) {
    const old = statWithin(top, path)
    if (old && !(old.isDirectory() && kind === "folder")) Fs.rmSync(native(top + path), { recursive: true })
    if (kind === "folder") makeFolders(top, [...Paths.ancestors(path), path])
    if (kind !== "file") continue
    makeFolders(top, Paths.ancestors(path))
    Fs.writeFileSync(native(top + path), "", { flag: "wx", mode: 0o600 })
    let to = 0
    for (const [blob, from, size] of parts) {
      if (!pieces.has(blob)) pieces.set(blob, [])
      pieces.get(blob)?.push({ path: top + path, from, size, to })
      to += size
    }
  }

  for (const [blob, wanted] of pieces) {
    const content = small.get(blob) ?? decodeBlob(await get(blob)).content
    for (const { from, path, size, to } of wanted) {
      if (from + size > content.length) throw damaged()
      const fd = Fs.openSync(native(path), Fs.constants.O_WRONLY | Fs.constants.O_NOFOLLOW)
      try {
        for (let done = 0; done < size;) done += Fs.writeSync(fd, content, from + done, size - done, to + done)
      } finally {
        Fs.closeSync(fd)
      }
    }
  }

  for (const { id, path, top } of all.filter(({ kind }) => kind === "link")) {
    makeFolders(top, Paths.ancestors(path))
    Fs.symlinkSync(native(id), native(top + path))
  }
  // The innermost first, since a folder may lose the right to enter it.
  for (const { kind, mode, path, top } of all.toReversed()) {
    const isThere = (kind === "file" || kind === "folder") && statWithin(top, path)?.isSymbolicLink() === false
    if (isThere) Fs.chmodSync(native(top + path), mode & 0o7777)
  }
}

const makeFolders = (top: string, paths: ReadonlyArray<string>) => {
  for (const path of paths) {
    const stats = statOf(top + path)
    if (!stats) Fs.mkdirSync(native(top + path))
    else if (!stats.isDirectory()) throw damaged()
  }
}
