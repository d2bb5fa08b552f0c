/**
 * For a repository that strangers write to. Git follows links, `alternates` and `commondir` to wherever it may read
 * itself, which is further than their commands may.
 */
import * as Fs from "node:fs"
import { GraphError } from "../model/GraphError.ts"

const LEADS_ELSEWHERE = /^\.git\/(commondir|objects\/info\/alternates)$/i
/** Git reads nothing of these for a review. */
const UNREAD = /^\.git\/(hooks|lfs|modules|worktrees)$/
const TRIES = 3

/** Gives what `read` does, if `.git` was complete in itself for all that time. */
export const withinOwnFolder = async <A>(root: string, read: () => Promise<A>): Promise<A> => {
  for (let tries = 0; tries < TRIES; tries++) {
    const before = stampOf(root, ".git")
    const [result] = await Promise.allSettled([read()])
    if (stampOf(root, ".git") !== before) continue
    if (result.status === "rejected") throw result.reason
    return result.value
  }
  throw new GraphError("invalid", "The repository keeps changing. Try again when its git commands have ended.")
}

/** No command can set back a folder's time of change, so an entry that came and went shows in it. */
const stampOf = (root: string, path: string): string => {
  const stats = Fs.lstatSync(`${root}/${path}`, { bigint: true, throwIfNoEntry: false })
  if (!stats?.isDirectory()) throw leadsElsewhere(path)
  const inner = Fs.readdirSync(`${root}/${path}`, { withFileTypes: true }).map((entry) => {
    const child = `${path}/${entry.name}`
    if (UNREAD.test(child)) return ""
    if (LEADS_ELSEWHERE.test(child)) throw leadsElsewhere(child)
    return entry.isFile() ? "" : stampOf(root, child)
  })
  return `${stats.ino} ${stats.ctimeNs} ${inner.join("")}`
}

const leadsElsewhere = (path: string) =>
  new GraphError("invalid", `${path} is missing or may lead to another repository, so git is not asked here.`)
