/** What a command may see and write, in terms that every layer can enforce. */
import { Paths } from "@mortise/core"
import * as Path from "node:path"
import { isFolder } from "../paths.ts"

export interface Rule {
  /** It exists, and has no links in it. */
  readonly path: string
  readonly access: "write" | "read" | "hide"
  readonly isFolder: boolean
  /** A file to show in its place, for a layer that mounts. */
  readonly source?: string
}

export const outerFirst = (a: { path: string }, b: { path: string }): number => a.path.length - b.path.length

/** The innermost of `rules`, which have outer paths first. */
export const ruleFor = (path: string, rules: ReadonlyArray<Rule>): Rule | undefined =>
  rules.findLast((rule) => Paths.isWithin(path, rule.path))

/** The innermost path that is named wins. What none of them covers may only be read. */
export class Access {
  private readonly named = new Map<string, Rule["access"]>()

  to(path: string): Rule["access"] {
    return this.named.get(path) ?? (path === "/" ? "read" : this.to(Path.dirname(path)))
  }

  set(path: string, access: Rule["access"]): void {
    this.named.set(path, access)
  }

  /** Unlike `set`, it shows nothing that is hidden. */
  protect(path: string): void {
    if (this.to(path) === "write") this.named.set(path, "read")
  }

  hidden(): Array<string> {
    return [...this.named].filter(([, access]) => access === "hide").map(([path]) => path)
  }

  /** Outer paths come first. */
  rules(alsoHidden: ReadonlyArray<string> = []): Array<Rule> {
    const named = new Map([...this.named, ...alsoHidden.map((path) => [path, "hide"] as const)])
    return Array.from(pinned(named), ([path, access]) => ({ path, access, isFolder: isFolder(path) })).sort(outerFirst)
  }
}

/** Gives each folder between a writable one and a protected path a rule of its own, so that it cannot be renamed away. */
const pinned = (named: ReadonlyMap<string, Rule["access"]>) => {
  const all = new Map(named)
  for (const [path, access] of named) {
    if (access === "write") continue
    const between: Array<string> = []
    let above = Path.dirname(path)
    for (; above !== "/" && !all.has(above); above = Path.dirname(above)) between.push(above)
    if (all.get(above) === "write") { for (const folder of between) all.set(folder, "write") }
  }
  return all
}
