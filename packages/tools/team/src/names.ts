/** What can be a person's name, and which spellings are one person. */

/** Words that open or head a line of notes, and are nobody's name. */
const COMMON = new Set(
  `a about absent action actions agenda all also am an and announcements api app apps are at attendees auth back backend
  blocked blocker blockers bot bug bugs build but by call chore ci code context daily data date day db decision decisions
  demo deploy design details dev did discussion doc docs done edit error eta everyone feat feature fix focus for from
  frontend fyi general goal goals good got has have he hello help here hey hi http https i in info infra is issue issues
  it item items link links lot meeting migration misc mobile monday morning my n/a name new next no nobody none not note
  notes nothing of off ok on ooo open other our out page parking participants plan platform pr present priority progress
  project ps pto qa question questions re refactor release reminder retro review reviews risk risks same scrum she sick
  someone sprint stand standup status still subject summary support sync task tasks team test tests thanks the they this
  ticket tickets time title to today todo tomorrow topic topics tuesday ui up update updates was we web wednesday week
  wip with work yes yesterday you thursday friday saturday sunday fixed finished merged shipped reviewed deployed added
  started completed working waiting testing fixing planning reviewing`.split(/\s+/)
)
const PARTICLE = /^(van|von|de[rnl]?|da|di|du|la|le|bin|al|dos)$/

/** Letter case, accents, "@" and the separators of a handle do not count. */
export const foldName = (name: string): string =>
  name.normalize("NFKD").replace(/[\u0300-\u036f@'’]/g, "").toLowerCase().replace(/[\s._-]+/g, " ").trim()

/** The name, without a role in brackets. With `lowerCase`, it need not be capitalised, as in chat. */
export const asName = (text: string, { lowerCase = false } = {}): string | undefined => {
  const name = text.replace(/ ?\([^()]*\)$/, "").replace(/['’]s (update|stand-?up|status)$/i, "")
    .replace(/^([^\s,]+), ([^\s,]+)$/, "$2 $1").trim()
  const words = name.split(" ")
  const isHandle = /^@[\p{L}][\p{L}\p{M}\d._-]*$/u.test(name)
  if (name.length < 2 || name.length > 40 || words.length > 4) return undefined
  const fits = (word: string) => {
    if (!/^@?\p{L}[\p{L}\p{M}'’._-]*\d{0,4}$/u.test(word) || /-\d/.test(word)) return false
    const isInitial = /^\p{Lu}\.?$/u.test(word) && words.length > 1
    if (!isInitial && COMMON.has(word.toLowerCase().replace(/[-.@]/g, ""))) return false
    const isLowerCase = /^@?\p{Ll}/u.test(word)
    return !isLowerCase || PARTICLE.test(word) || (lowerCase && words.length <= 2)
  }
  return isHandle || words.every(fits) ? name.replace(/^@/, "") : undefined
}

export interface People {
  /** Each person's fullest spelling, with the others. */
  readonly spellings: ReadonlyMap<string, ReadonlyArray<string>>
  /** Everyone whom a name could mean. */
  find(name: string): ReadonlyArray<string>
  /** The one person who was written so. */
  readonly of: (written: string) => string
}

/** A short form joins a full name only if it fits no other, so two people are never taken for one by a first name. */
export const peopleOf = (written: Iterable<string>): People => {
  const spellings = new Map<string, Array<string>>()
  const byForm = new Map<string, Array<string>>()
  const owners = new Map<string, string>()
  const find = (name: string) => {
    const owner = owners.get(foldName(name))
    return owner ? [owner] : byForm.get(foldName(name)) ?? []
  }
  const fullness = (name: string) =>
    foldName(name).split(" ").length * 1000 + foldName(name).length * 10 + Number(/^\p{Lu}/u.test(name)) * 2 +
    Number(name.includes(" "))
  for (const name of [...new Set(written)].filter(Boolean).sort((a, b) => fullness(b) - fullness(a))) {
    const [only, other] = find(name)
    const person = only !== undefined && other === undefined ? only : name
    owners.set(foldName(name), person)
    spellings.set(person, [...spellings.get(person) ?? [], name])
    if (person !== name) continue
    for (const form of shortForms(foldName(name))) byForm.set(form, [...byForm.get(form) ?? [], person])
  }
  return { spellings, find, of: (name) => owners.get(foldName(name)) ?? name }
}

const shortForms = (full: string) => {
  const [first = "", ...rest] = full.split(" ")
  const last = rest.at(-1)
  if (last === undefined) return []
  const initial = first.charAt(0)
  return new Set([
    first,
    `${first} ${last}`,
    `${first} ${last.charAt(0)}`,
    `${initial} ${last}`,
    first + last,
    initial + last
  ])
}
