/**
 * Where a reader stands in notes: whose part it is, and which section. Notes nest these in either order. Mostly people
 * have sections under them. A section that has people under it is called shared here.
 */
import { foldName } from "../names.ts"
import type { Section } from "./headings.ts"
import type { PlainLine } from "./markup.ts"

export interface Speaker {
  readonly name: string
  /** The line that names them. */
  readonly line: PlainLine
  /** A chat program's header, a line that holds only the name, or "Name:" before their words. */
  readonly by: "chat" | "heading" | "prefix"
}

/** The level of a heading that is not Markdown's: below all six of those. */
export const UNHEADED = 7

const firstName = (name: string) => foldName(name).split(" ")[0] ?? ""

export class Outline {
  speaker: Speaker | undefined
  section: Section | undefined
  shared: { readonly section: Section; readonly level: number } | undefined
  /** What the line before was, if it was a heading that nothing has followed yet. */
  opened: "speaker" | "section" | undefined
  /** A section's heading came straight after the speaker's name. */
  #hasOwnHeadings = false
  readonly #firstNames = new Set<string>()

  /** What follows is nobody's and in no section. */
  reset(): void {
    this.speaker = undefined
    this.section = undefined
    this.shared = undefined
    this.opened = undefined
  }

  openSpeaker(next: Speaker): void {
    if (this.#endsSharedSection(next)) this.shared = undefined
    // In "- Name: text" under a section's heading, the section holds for each of the names.
    const isListEntry = next.line.isBullet && next.by === "prefix"
    const followsListedName = this.speaker?.line.isBullet === true && this.speaker.by === "heading"
    if (!isListEntry || followsListedName) this.section = this.shared?.section
    this.speaker = next
    this.opened = "speaker"
    this.#hasOwnHeadings = false
    this.#firstNames.add(firstName(next.name))
  }

  openSection(section: Section, line: PlainLine): void {
    if (this.opened === "speaker") {
      this.#hasOwnHeadings = true
      this.shared = undefined
    }
    if (this.#isShared(section, line)) {
      this.speaker = undefined
      this.shared = { section, level: line.level ?? UNHEADED }
    }
    this.section = section
    this.opened = "section"
  }

  /** Whether a name begins another person's part. Under someone's name, "Billing: fixed the export" names a topic. */
  isNewSpeaker(name: string, line: PlainLine): boolean {
    const { speaker } = this
    if (!speaker || line.original.startsWith("<v ")) return true
    if (speaker.by === "chat") return false
    if (this.#firstNames.has(firstName(name))) return true
    if (line.indent > speaker.line.indent) return false
    if (line.isBullet) return speaker.line.isBullet
    return this.opened === undefined || speaker.by === "prefix"
  }

  #endsSharedSection({ by, line }: Speaker): boolean {
    if (!this.shared) return false
    if (by === "chat") return true
    if (line.level !== undefined) return line.level <= this.shared.level
    // Action items are listed, so a name on a plain line begins the next update.
    return this.shared.section === "action" && by === "heading" && !line.isBullet
  }

  #isShared(section: Section, line: PlainLine): boolean {
    const { shared, speaker } = this
    if (!speaker) return true
    if (this.opened !== "speaker" && this.#outranksSpeaker(line)) return true
    if (shared && (line.level ?? UNHEADED) <= shared.level) return true
    // Action items that are set apart from the last update are the meeting's.
    return section === "action" && line.followsBlank && !line.isBullet && speaker.by !== "chat"
  }

  #outranksSpeaker({ level }: PlainLine): boolean {
    if (level === undefined) return false
    const speakerLevel = this.speaker?.line.level
    return speakerLevel === undefined ? !this.#hasOwnHeadings : level <= speakerLevel
  }
}
