/** The guards that no mount can enforce: links, and what does not exist yet. */
import { orUndefined, shellQuote } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { entryAt, makeRouter, namesIn } from "../paths.ts"
import type { Survey } from "../rules/survey.ts"
import { isSetAside, setAside, SUFFIX } from "./setAside.ts"

export interface GuardWatch {
  /** Sets aside what has appeared, and puts links back. Gives the paths. */
  sweep(): Array<string>
  /** The like in bash, for when Mortise is killed. */
  readonly script: string
}

export const watchGuards = ({ access, guards }: Survey): GuardWatch => {
  const isWritable = (path: string) => access.to(path) === "write"
  const targetOf = (path: string) => orUndefined(() => Fs.readlinkSync(path))
  const links = new Map(guards.flatMap((guard) => guard.links).filter(isWritable).map((path) => [path, targetOf(path)]))
  const missing = [...new Set(guards.filter(({ names }) => !names).map(({ end }) => end))]
    .filter((path) => isWritable(path) && !entryAt(path))
  const folders = guards.flatMap(({ end, names }) =>
    names && isWritable(end) ? [{ folder: end, names, known: new Set(namesIn(end)) }] : []
  )

  const sweep = () => {
    const swept: Array<string> = []
    const remove = (path: string) => {
      if (isWritable(path) && setAside(path)) swept.push(path)
    }
    /** A new link on the way would lead the rest of the sweep out of the project. */
    const clearWayTo = (path: string) => {
      const [link] = makeRouter()(Path.dirname(path)).links
      if (link !== undefined) remove(link)
      return link === undefined
    }

    for (const [path, target] of links) {
      if (clearWayTo(path) && targetOf(path) === target) continue
      if (entryAt(path)) remove(path)
      else swept.push(path)
      orUndefined(() => {
        Fs.mkdirSync(Path.dirname(path), { recursive: true })
        Fs.symlinkSync(target ?? "", path)
      })
    }
    for (const path of missing) if (entryAt(path) && clearWayTo(path)) remove(path)
    for (const { folder, known, names } of folders) {
      const added = namesIn(folder).filter((name) => !known.has(name) && !isSetAside(name) && names(name))
      for (const path of added.map((name) => `${folder}/${name}`)) if (clearWayTo(path)) remove(path)
    }
    return swept
  }

  const script = [
    ...Array.from(links, ([path, target = ""]) => `relink ${shellQuote(path)} ${shellQuote(target)}`),
    ...missing.map((path) => `set_aside ${shellQuote(path)}`)
  ]
  return { sweep, script: [FUNCTIONS, ...script].join("\n") }
}

const FUNCTIONS = `
set_aside() { cd -P "\${1%/*}" && [[ $PWD == "\${1%/*}" ]] && { [[ ! -e $1 && ! -L $1 ]] || mv "$1" "$1.$$${SUFFIX}"; }; }
relink() { [[ $(readlink "$1") == "$2" ]] || { set_aside "$1" && ln -s -- "$2" "$1"; }; }`
