/** A secret in a text. */
export interface Find {
  readonly start: number
  readonly end: number
  /** What its mask calls it. */
  readonly name: string
  /** The secret as its file or variable has it, where the text has it in another form. */
  readonly original?: string
}

/** In order, and with those that overlap made one. */
export const merged = (finds: ReadonlyArray<Find>): Array<Find> => {
  const all: Array<Find> = []
  for (const find of finds.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = all.at(-1)
    if (!last || find.start >= last.end) all.push(find)
    else if (find.end > last.end) all[all.length - 1] = { start: last.start, end: find.end, name: last.name }
  }
  return all
}
