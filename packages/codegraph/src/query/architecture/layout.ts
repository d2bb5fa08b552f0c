/** The folders that a newcomer should know, and which imports from which. */
import { addTo } from "../../model/groups.ts"
import { compare, foldersAbove } from "../../model/paths.ts"
import type { Folder } from "./model.ts"
import type { StoredFile } from "./stored.ts"

const MAX_FOLDERS = 24

const byFrequency = (all: ReadonlyArray<string>) => {
  const counts = new Map<string, number>()
  for (const each of all) counts.set(each, (counts.get(each) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1] || compare(a[0], b[0])).map(([each]) => each)
}

/** The largest folder is split into its own until the list is full or none is large. The largest come first. */
export const layoutOf = (files: ReadonlyArray<StoredFile>): Array<Folder> => {
  const groups = new Map([["", files]])
  const settled = new Set<string>()
  const weight = (group: ReadonlyArray<StoredFile>) => group.filter(({ aside }) => !aside).length
  for (;;) {
    const [largest] = [...groups].filter(([path]) => !settled.has(path)).sort((a, b) => weight(b[1]) - weight(a[1]))
    if (!largest || (groups.size > 1 && weight(largest[1]) < Math.max(8, weight(files) / 6))) break
    const [path, group] = largest
    const parts = new Map<string, Array<StoredFile>>()
    for (const file of group) {
      const above = foldersAbove(file.path)
      const part = above[above.indexOf(path) - 1] ?? path
      addTo(parts, part, file)
    }
    settled.add(path)
    if (groups.size + parts.size > MAX_FOLDERS && weight(group) < weight(files) / 2) continue
    // Among many packages, one's "src" says no more than the package does.
    if (groups.size > 8 && weight(parts.get(`${path}/src`) ?? []) > weight(group) / 2) continue
    groups.delete(path)
    for (const [part, its] of parts) groups.set(part, its)
  }
  const homes = new Map([...groups].flatMap(([path, group]) => group.map((file) => [file, path || "."] as const)))
  return Array.from(groups, ([path, group]) => ({
    path,
    files: group.length,
    aside: group.length - weight(group),
    lines: group.reduce((sum, { aside, lines }) => sum + (aside ? 0 : lines), 0),
    languages: byFrequency(group.flatMap(({ aside, language }) => (aside ? [] : language))),
    imports: byFrequency(
      group.flatMap((file) => (file.aside ? [] : [...file.imports].flatMap((each) => homes.get(each) ?? [])))
    )
      .filter((each) => each !== (path || "."))
  })).sort((a, b) => (b.files - b.aside) - (a.files - a.aside) || compare(a.path, b.path))
}
