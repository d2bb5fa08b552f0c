/** Puts together, for one command, what is enforced while it runs and what can only be checked. */
import { type Clearance, type Command, Paths } from "@mortise/core"
import * as Path from "node:path"
import { type Guard, isLifted } from "../guards/Guard.ts"
import { type Ground, guardsFor } from "../guards/guards.ts"
import { entryAt, isWithinAny, makeRouter, namesIn, realPath, type Route } from "../paths.ts"
import { isGenuine, repositoryAt } from "../repositories/Repository.ts"
import type { Found, Scanner } from "../repositories/scan.ts"
import { isScratch } from "../repositories/scratch.ts"
import type { Access } from "./Access.ts"
import { baseFor, makeFolder, realPaths } from "./rules.ts"
import { hostSockets } from "./sockets.ts"

export interface Site extends Ground {
  readonly scan: Scanner
  /** Whether the host's sockets must be named to be out of reach. */
  readonly showsSockets: boolean
}

export interface Request extends Pick<Command, "cwd" | "writable"> {
  readonly clearance: Clearance
  /** Nested git folders to leave writable, besides those that are marked as scratch. */
  readonly spares?: (gitFolder: string) => boolean
}

export interface Survey {
  readonly access: Access
  /** The guards in force, each with where it led. */
  readonly guards: ReadonlyArray<Guard & Route>
  /** The folders that were searched for repositories, and what was in them. */
  readonly tops: ReadonlyArray<string>
  readonly found: Found
}

const NOTHING: Found = { gitFolders: [], pointers: [], unnamed: [], secretFiles: [] }
/** Tools keep caches there, which nothing takes code from but the tool itself. */
const PACKAGE_CACHES = [".cache", ".tmp", ".vite", ".vite-temp", ".vitest"]

export const surveyFor = async (site: Site, request: Request): Promise<Survey> => {
  const { options } = site
  const { clearance } = request
  const { access, own } = baseFor(options, request)
  const roots = realPaths(options, request.writable)
  const named = realPaths(options, options.writable)
  if (site.showsSockets) hideSockets(access, options.network ? [...roots, ...named] : [])
  if (roots.length === 0) return { access, guards: [], tops: [], found: NOTHING }

  // The user's word on a path inside the project goes before what would otherwise need an approval.
  const opened = named.filter((path) => !roots.includes(path) && isWithinAny(path, roots))
  const commons = own.filter(isGenuine).map(({ common }) => common)
  const history = commons.filter((common) => clearance.git !== "none" || named.includes(common))
  for (const common of history) access.set(common, "write")

  // Git alone, adding to a repository, runs no code that could make another.
  const runsNoCode = clearance.git === "settings" && clearance.files === "ordinary"
  const tops = runsNoCode ? [] : [...roots, ...history.filter((common) => !isWithinAny(common, roots))]
  const found = await site.scan(tops)

  const isKept = (gitFolder: string) => {
    if (clearance.git !== "none" || isWithinAny(gitFolder, [...opened, ...history])) return false
    return commons.includes(gitFolder) || !(request.spares?.(gitFolder) || isScratch(gitFolder))
  }
  const nested = repositoriesIn(found).filter(({ common, top }) => isKept(common) && !own.some((it) => it.top === top))
  const beside = named.filter((path) => !isWithinAny(path, roots)).flatMap((top) => repositoryAt(top) ?? [])
  const gitFolders = [...found.gitFolders, ...beside.map(({ common }) => common).filter((it) => !named.includes(it))]
  for (const gitFolder of gitFolders.filter(isKept)) access.protect(gitFolder)

  const scope = { roots, writable: [...roots, ...named, ...history], own: [...own, ...beside], nested }
  const holds = (guard: Guard & Route) => {
    if (![guard.end, ...guard.links].some((path) => access.to(path) === "write")) return false
    if (guard.liftedBy === "dependencies" && isWithinAny(guard.end, opened)) return false
    if (!isWithinAny(guard.end, [...commons, ...gitFolders])) return !isLifted(guard, clearance)
    return clearance.git !== "settings" || !/\/config(\.worktree)?$/.test(guard.end)
  }
  const route = makeRouter()
  const guards = guardsFor(site, scope).map((guard) => ({ ...guard, ...route(guard.path) })).filter(holds)
  // Of a linked `.git`, only the link is guarded here.
  const mountable = guards.filter(({ end }) => !history.includes(end))
  protect(access, mountable, roots)
  if (clearance.git === "history") protectSubmodules(access, found, commons)
  return { access, guards, tops, found }
}

const repositoriesIn = ({ gitFolders, pointers }: Found) =>
  [...gitFolders.map((folder) => folder.replace(/\/\.git$/, "")), ...pointers.map(Paths.parent)]
    .filter((top) => !top.includes("/.git/"))
    .flatMap((top) => repositoryAt(top) ?? [])

/** With the host's network, a socket in a writable folder may be another sandboxed command's. */
const hideSockets = (access: Access, shared: ReadonlyArray<string>) => {
  for (const path of hostSockets()) {
    if (access.to(path) !== "hide" && !isWithinAny(path, shared)) access.set(path, "hide")
  }
}

const protectSubmodules = (access: Access, { gitFolders }: Found, commons: ReadonlyArray<string>) => {
  const modules = gitFolders.filter((folder) => isWithinAny(folder, commons.map((common) => `${common}/modules`)))
  for (const path of modules.flatMap((folder) => [`${folder}/config`, `${folder}/hooks`])) {
    if (realPath(path) === path) access.protect(path)
  }
}

/** Each mount slows every command down, so past this many files in one folder, the folder is protected instead. */
const MAX_FILES_IN_FOLDER = 30

const protect = (access: Access, guards: ReadonlyArray<Guard & Route>, roots: ReadonlyArray<string>) => {
  const whole = guards.filter(({ end, names }) => !names && !roots.some((root) => Paths.isWithin(root, end)))
  for (const { end, isReserved } of whole) if (isReserved && access.to(end) === "write") makeFolder(end)
  const paths = [...new Set(whole.map(({ end }) => end))].filter((path) => entryAt(path))

  const counts = new Map<string, number>()
  for (const folder of paths.map(Paths.parent)) counts.set(folder, (counts.get(folder) ?? 0) + 1)
  const crowded = [...counts].filter(([folder, count]) => count > MAX_FILES_IN_FOLDER && !roots.includes(folder))
  for (const path of [...crowded.map(([folder]) => folder), ...paths].sort((a, b) => a.length - b.length)) {
    const hasCaches = Path.basename(path) === "node_modules" && access.to(path) === "write"
    access.protect(path)
    if (hasCaches) openCaches(access, path)
  }
}

const openCaches = (access: Access, packages: string) => {
  const present = namesIn(packages)
  for (const name of PACKAGE_CACHES) {
    if (!present.includes(name)) makeFolder(`${packages}/${name}`)
    if (entryAt(`${packages}/${name}`)?.isDirectory()) access.set(`${packages}/${name}`, "write")
  }
}
