/** The earlier versions of a repository's secret files: in any commit, in a stash, or staged. */
import { Credentials, Paths, type SecretSource, TextFormat } from "@mortise/core"
import * as Path from "node:path"
import { StringDecoder } from "node:string_decoder"
import type { HostGit } from "./hostGit.ts"

const LISTING = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative", "--no-color"]
/** `-c` shows what a merge itself brings, and a stash is one. */
const LOG = ["log", "--stdin", "--root", "-c", "--format=", "--no-show-signature", "--no-notes", ...LISTING]
const MAX_VERSIONS = 5000
const MAX_BYTES = 64 * 1024 * 1024

/** Each call gives the versions that no earlier one gave, the latest first. */
export const makeHistory = (git: HostGit, top: string): () => Promise<Array<SecretSource>> => {
  const walked = new Set<string>()
  const seen = new Set<string>()

  return async () => {
    const blobs = new Map<string, string>()
    const collect = () =>
      listingReader((id, path) => {
        if (seen.has(id) || seen.size >= MAX_VERSIONS || !Credentials.secrecyByName(path)) return
        seen.add(id)
        blobs.set(id, path)
      })
    const [{ output }] = await Promise.all([
      git({ cwd: top, args: ["rev-list", "--no-walk", "--all", "--reflog"] }),
      git({ cwd: top, args: ["diff", "--cached", ...LISTING], onOutput: collect() })
    ])
    const tips = output.toString().split("\n").filter(Boolean)
    const fresh = tips.filter((tip) => !walked.has(tip))
    if (fresh.length > 0) {
      const input = [...fresh, ...tips.filter((tip) => walked.has(tip)).map((tip) => `^${tip}`), ""].join("\n")
      await git({ cwd: top, args: LOG, input, onOutput: collect() })
      // Even if the time ran out, since it would do so again.
      for (const tip of fresh) walked.add(tip)
    }
    return blobs.size > 0 ? read(git, top, blobs) : []
  }
}

/** A record is `:MODES IDS STATUS`, and then a path. The last id is that of the new content. */
const listingReader = (onBlob: (id: string, path: string) => void) => {
  const decoder = new StringDecoder()
  let open = ""
  let id: string | undefined
  return (bytes: Buffer) => {
    const fields = (open + decoder.write(bytes)).split("\0")
    open = fields.pop() ?? ""
    for (const field of fields) {
      if (id !== undefined && !/^0+$/.test(id)) onBlob(id, field)
      id = id === undefined ? /^\n*:.* ([\da-f]{40,64}) \w+$/.exec(field)?.[1] : undefined
    }
  }
}

const read = async (git: HostGit, top: string, blobs: ReadonlyMap<string, string>) => {
  const pieces: Array<Buffer> = []
  let room = MAX_BYTES
  const onOutput = (bytes: Buffer) => {
    if (room > 0) pieces.push(bytes)
    room -= bytes.length
  }
  await git({ cwd: top, args: ["cat-file", "--batch"], input: `${[...blobs.keys()].join("\n")}\n`, onOutput })
  const output = Buffer.concat(pieces)

  const sources: Array<SecretSource> = []
  for (let at = 0; output.includes("\n", at);) {
    const start = output.indexOf("\n", at) + 1
    const [id = "", , size] = output.toString("latin1", at, start - 1).split(" ")
    // A blob that is missing has only its heading.
    at = size === undefined ? start : start + Number(size) + 1
    const path = blobs.get(id)
    const text = size === undefined ? undefined : TextFormat.decodeNormalized(output.subarray(start, at - 1))
    if (path === undefined || text === undefined) continue
    sources.push({ name: Path.join(top, path), text, kind: Paths.isSecret(path) ? "secret file" : "settings" })
  }
  return sources
}
