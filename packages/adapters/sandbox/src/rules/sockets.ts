/** The Unix sockets on which programs of the host listen. A read-only mount does not keep a command from connecting. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { entryAt, namesIn, realPath } from "../paths.ts"

/** A name that was bound relative to its program's folder, and where it was found. */
const located = new Map<string, ReadonlyArray<string>>()

/** Linux only. Those of sandboxed commands are not listed, as long as these have a network of their own. */
export const hostSockets = (): Array<string> => {
  const table = process.platform === "linux" ? orUndefined(() => Fs.readFileSync("/proc/net/unix", "utf8")) ?? "" : ""
  // The flag marks one that listens, and the type one that takes datagrams.
  const rows = table.matchAll(/^\S+ \S+ \S+ (?:00010000 \S+|\S+ 0002) \S+ +(\d+) ([^@\n].*)$/gm)
  const paths = Array.from(rows).flatMap(([, inode, name = ""]) => {
    if (Path.isAbsolute(name)) return name.startsWith("/run/") ? [] : [name]
    const key = `${inode} ${name}`
    const found = located.get(key) ?? namesIn("/proc").flatMap((pid) => realPath(`/proc/${pid}/cwd/${name}`) ?? [])
    located.set(key, found)
    return found
  })
  return [...new Set(paths.flatMap((path) => realPath(path) ?? []))].filter((path) => entryAt(path)?.isSocket())
}
