/** Files that Git LFS stores. A checkout has only their pointers, and what the agent puts in their place is published. */
import { native, toBytes } from "@mortise/adapters-snapshots/tree"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { pathToFileURL } from "node:url"
import { textWithin } from "./disk.ts"
import { type Git, GitFailed, type GitOptions, withNuls } from "./Git.ts"
import type { Remote } from "./Remote.ts"
import { refusal } from "./Source.ts"

export const LFS_OBJECT = /^\.git\/lfs\/objects\/[0-9a-f]{2}\/[0-9a-f]{2}\/[0-9a-f]{64}$/

const POINTER = "version https://git-lfs.github.com/spec/v1\n"
const MAX_POINTER_BYTES = 1024
const IDS_PER_PUSH = 500

/** Does what its filter would, to files in a folder of the worker's own. */
export const replaceByPointers = async (git: Git, tree: NonNullable<GitOptions["tree"]>, paths: Iterable<string>) => {
  const top = toBytes(`${tree.top}/`)
  const answers = await git.list(["check-attr", "-z", "--stdin", "filter"], { tree, input: withNuls(paths) })
  for (const path of answers.filter((_, at) => at % 3 === 0 && answers[at + 2] === "lfs")) {
    const file = native(top + path)
    const stats = Fs.lstatSync(file)
    if (!stats.isFile() || stats.size === 0) continue
    if (stats.size < MAX_POINTER_BYTES && textWithin(top, path).startsWith(POINTER)) continue
    const hash = createHash("sha256")
    for await (const chunk of Fs.createReadStream(file)) hash.update(chunk as Buffer)
    const id = hash.digest("hex")
    const folder = `${git.folder}/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}`
    Fs.mkdirSync(folder, { recursive: true })
    Fs.renameSync(file, `${folder}/${id}`)
    Fs.writeFileSync(file, `${POINTER}oid sha256:${id}\nsize ${stats.size}\n`, { mode: stats.mode })
  }
}

/** Git LFS obeys the `.lfsconfig` of the base commit, which anyone who can push a branch may have written. */
const leadsElsewhere = async (git: Git, url: string) => {
  const bare = (address: string) => address.replace(/(\.git)?(\/info\/lfs)?\/*$/, "")
  for (const blob of ["HEAD:.lfsconfig", ":.lfsconfig"]) {
    if (await git.resolve(blob) === undefined) continue
    const settings = await git.list(["config", "-z", "--includes", "--blob", blob, "--list"])
    const addresses = settings.flatMap((setting) => /^.*url\n([^]*)$/.exec(setting)?.[1] ?? [])
    if (addresses.some((address) => bare(address) !== bare(url))) return true
  }
  return false
}

/** It comes before the push, so that no branch has a pointer to nothing. */
export const pushLargeFiles = async (git: Git, remote: Remote): Promise<void> => {
  const folder = `${git.folder}/lfs/objects`
  if (!Fs.existsSync(folder)) return
  const { repository } = remote
  const url = repository.startsWith("/") ? pathToFileURL(repository).href : repository
  if (await leadsElsewhere(git, url)) {
    throw refusal(
      "The change has files for Git LFS, and .lfsconfig names another place for them than the repository. " +
        "A worker takes its credentials nowhere else, so nothing was pushed."
    )
  }
  const ids = Fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => Path.basename(path))
    .filter((name) => name.length === 64)
  try {
    for (let at = 0; at < ids.length; at += IDS_PER_PUSH) {
      const settings = ["-c", `remote.source.url=${url}`, "-c", "lfs.forceProgress=true"]
      await remote.run(git, [...settings, "lfs", "push", "--object-id", "source", ...ids.slice(at, at + IDS_PER_PUSH)])
    }
  } catch (error) {
    if (!(error instanceof GitFailed && error.said.includes("is not a git command"))) throw error
    throw refusal("The change has files for Git LFS, which is not installed on this worker.")
  }
}
