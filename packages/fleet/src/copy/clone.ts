/** Makes the checkout that saves are laid over. It depends on the base commit alone, so it is the same on every worker. */
import { toBytes, toText } from "@mortise/adapters-snapshots/tree"
import * as Fs from "node:fs"
import { textWithin, writeOut } from "./disk.ts"
import { type Git, GitFailed } from "./Git.ts"
import type { Remote } from "./Remote.ts"
import { isEmptyBase, OBJECT_ID, refusal, type Source } from "./Source.ts"

const NO_SUCH_OBJECT = /not our ref|unadvertised object|couldn't find remote ref|did not send all|bad object|no such/i

/** What a session begins with. */
export interface Start {
  readonly base: string
  /** The source's branch that it is on, as bytes. */
  readonly upstream?: string | undefined
  readonly hasTags?: boolean
}

/** What a checkout has in `.git`. Packs of the same objects differ from worker to worker, so one name stands for all. */
export const givenInGit = (base: string): Array<string> => [
  ".git",
  ".git/index",
  ".git/objects",
  ".git/objects/pack",
  ...["pack", "idx", "keep"].map((kind) => `.git/objects/pack/pack-${base}.${kind}`)
]

const formatSettings = (base: string) =>
  base.length === 64
    ? "[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n"
    : "[core]\n\trepositoryformatversion = 0\n"

const makeRepository = ({ folder }: Git, like: string) => {
  for (const name of ["objects", "refs"]) Fs.mkdirSync(`${folder}/${name}`, { recursive: true })
  Fs.writeFileSync(`${folder}/HEAD`, "ref: refs/heads/base\n")
  Fs.writeFileSync(`${folder}/config`, `${formatSettings(like)}[core]\n\tbare = true\n\tfsync = none\n`)
}

/** Finds the commit that a new session begins at, and fetches it. */
export const fetchStart = async (git: Git, remote: Remote, source: Source): Promise<Start> => {
  const { repository } = source
  makeRepository(git, "")
  const listing = await remote.run(git, ["ls-remote", "--symref", "--", repository])
  const refs = new Map(Array.from(listing.matchAll(/^(\w+)\t(.+)$/gm), ([, id = "", name = ""]) => [name, id]))
  const names = [...refs.keys()]
  const branches = names.filter((name) => name.startsWith("refs/heads/"))
  const ref = toBytes(source.ref ?? "HEAD")
  const defaults = [/^ref: (.+)\tHEAD$/m.exec(listing)?.[1] ?? "", "HEAD", ...branches.length === 1 ? branches : []]
  const name = (ref === "HEAD" ? defaults : [`refs/heads/${ref}`, `refs/tags/${ref}`, ref, `refs/${ref}`])
    .find((each) => refs.has(each))
  const found = name && (refs.get(`${name}^{}`) ?? refs.get(name))
  const start = {
    upstream: name && /^refs\/heads\/(.+)/.exec(name)?.[1],
    hasTags: names.some((each) => each.startsWith("refs/tags/"))
  }
  const known = source.base ?? found ?? (refs.size === 0 && ref === "HEAD" ? "0".repeat(40) : undefined)
  if (known !== undefined) return { ...start, base: await fetchBase(git, remote, known, start.hasTags) }

  if (ref === "HEAD") throw refusal(`${repository} has no default branch, so name the one to start from.`)
  makeRepository(git, [...refs.values()][0] ?? "")
  const base = /^[0-9a-f]{7,64}$/.test(ref) ? await fetchCommit(git, remote, ref, start.hasTags) : undefined
  if (base === undefined) throw refusal(`${repository} has no branch, tag or commit "${toText(ref)}".`)
  return { ...start, base }
}

export const fetchBase = async (git: Git, remote: Remote, base: string, withTags = false): Promise<string> => {
  makeRepository(git, base)
  if (isEmptyBase(base) || await fetchCommit(git, remote, base, withTags)) return base
  throw refusal(
    `${remote.repository} no longer has the commit ${base} that this session began at, so push that to any branch there.`
  )
}

/** It may be on no branch any more. Only a server that gives out no commit by its id is asked for everything. */
const fetchCommit = async (git: Git, remote: Remote, id: string, withTags: boolean) => {
  if (OBJECT_ID.test(id)) {
    try {
      await remote.fetch(git, [`+${id}:refs/heads/base`], { withTags })
      return id
    } catch (error) {
      if (!(error instanceof GitFailed && NO_SUCH_OBJECT.test(error.said))) throw error
    }
  }
  await remote.fetch(git, ["+refs/heads/*:refs/source/*", "+refs/tags/*:refs/tags/*"], { withTags: false })
  return git.resolve(`${id}^{commit}`)
}

export const checkOut = async (git: Git, root: string, base: string): Promise<void> => {
  const packs = `${root}/.git/objects/pack`
  Fs.mkdirSync(packs, { recursive: true })
  if (isEmptyBase(base)) return
  const name = await writePack(git, packs, ["--revs"], `${base}\n`)
  for (const kind of ["pack", "idx"]) Fs.renameSync(`${packs}/pack-${name}.${kind}`, `${packs}/pack-${base}.${kind}`)
  // `git gc` then leaves the history out of the packs that it makes, which are all uploaded.
  Fs.writeFileSync(`${packs}/pack-${base}.keep`, "")
  await git.run(["read-tree", "--reset", "-u", base], { tree: { top: root, index: `${root}/.git/index` } })
}

const writePack = async (git: Git, packs: string, flags: ReadonlyArray<string>, input: string) => {
  const words = ["-c", "pack.writeReverseIndex=false", "pack-objects", "-q", "--delta-base-offset", ...flags]
  return (await git.run([...words, `${packs}/pack`], { input })).trim()
}

/** Gives a new session's `.git` what a clone's has. From then on that moves with the saves, like any file. */
export const furnish = async (git: Git, root: string, source: Source, start: Start, identity: string) => {
  const { base, hasTags, upstream } = start
  const write = (name: string, text: string) => writeOut(`${toBytes(root)}/.git/${name}`, text)
  const branch = toBytes(source.branch)
  const [, name = "", address = ""] = /^(.*) <(.*)>$/.exec(identity) ?? []
  const quoted = (value: string) => `"${value.replace(/["\\]/g, "\\$&")}"`
  write(
    "config",
    [
      `${formatSettings(base)}[core]\n\tbare = false\n\tlogallrefupdates = true`,
      `\tignorecase = ${Fs.existsSync(`${root}/.GIT`)}`,
      `[remote "origin"]\n\turl = ${quoted(toBytes(source.repository))}\n\tfetch = +refs/heads/*:refs/remotes/origin/*`,
      `[user]\n\tname = ${quoted(name)}\n\temail = ${quoted(address)}\n`
    ].join("\n")
  )
  write("HEAD", `ref: refs/heads/${branch}\n`)
  write("info/exclude", "")
  for (const folder of ["refs/heads", "refs/tags", "hooks"]) Fs.mkdirSync(`${root}/.git/${folder}`, { recursive: true })
  if (isEmptyBase(base)) return

  write(`refs/heads/${branch}`, `${base}\n`)
  const shallow = textWithin(toBytes(`${git.folder}/`), "shallow")
  if (shallow !== "") write("shallow", shallow)
  const packed = hasTags ? await copyTags(git, root, base) : []
  if (upstream !== undefined) {
    packed.push(`${base} refs/remotes/origin/${upstream}`)
    write("refs/remotes/origin/HEAD", `ref: refs/remotes/origin/${upstream}\n`)
    const clashes = `${branch}/`.startsWith(`${upstream}/`) || upstream.startsWith(`${branch}/`)
    if (!clashes) packed.push(`${base} refs/heads/${upstream}`)
  }
  write("packed-refs", packed.map((line) => `${line}\n`).join(""))
}

/** Builds take their version from the tags in the history. Gives each as a line of `packed-refs`. */
const copyTags = async (git: Git, root: string, base: string) => {
  const format = "--format=%(objecttype) %(*objecttype) %(objectname) %(refname)"
  const listing = await git.run(["for-each-ref", `--merged=${base}`, format, "refs/tags"])
  const tags = [...listing.matchAll(/^(commit |tag commit) ((\w+) .+)$/gm)]
  const annotated = tags.filter(([, type]) => type === "tag commit").map(([, , , id]) => `${id}\n`)
  if (annotated.length > 0) await writePack(git, `${root}/.git/objects/pack`, [], annotated.join(""))
  return tags.map(([, , line = ""]) => line)
}

/** A saved index describes another disk's files. Until git has looked at these, each `git status` would read them all. */
export const refreshIndex = async (git: Git, root: string): Promise<void> => {
  const saved = textWithin(toBytes(`${root}/`), ".git/index")
  if (saved === "") return
  const index = `${git.folder}/index`
  Fs.writeFileSync(index, saved, "latin1")
  const words = ["update-index", "-q", "--ignore-submodules", "--unmerged", "--refresh"]
  const isRefreshed = await git.run(words, { tree: { top: root, index } }).then(() => true, () => false)
  if (isRefreshed) Fs.renameSync(index, `${root}/.git/index`)
}
