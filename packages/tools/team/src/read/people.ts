/** Who a line is about: whether it is only a name, and whose an item in it is. */
import { asName } from "../names.ts"
import { chatHeader, sectionOf, spokenBy } from "./headings.ts"
import type { PlainLine } from "./markup.ts"
import type { Outline, Speaker } from "./Outline.ts"

/** The speaker, if the line is a name that heads someone's part. `next` is the next line that has text. */
export const speakerHeading = (outline: Outline, line: PlainLine, next: PlainLine | undefined): Speaker | undefined => {
  if (!next || line.checked !== undefined) return undefined
  const nextHeader = chatHeader(next.text)
  const isBeforeTime = nextHeader !== undefined && nextHeader.name === undefined
  const isMarked = line.level !== undefined || line.isBold || line.text.endsWith(":")
  const isWord = !line.isBullet && !line.text.includes(" ")
  const lowerCase = isMarked || isBeforeTime || (isWord && (line.followsBlank || next.isBullet))
  const name = asName(line.text.replace(/:$/, ""), { lowerCase })
  if (!name) return undefined
  if (isBeforeTime) return { name, line, by: "chat" }

  const { opened, shared, speaker } = outline
  const isUnderSpeaker = line.level !== undefined && line.level > (speaker?.line.level ?? Infinity)
  if (isUnderSpeaker) return undefined
  // Straight under someone's "Today", words that look like a name are what they work on.
  const isAnswer = opened === "section" && shared === undefined
  const hasList = !isAnswer && (next.indent > line.indent || (!line.isBullet && next.isBullet))
  const heading: Speaker = { name, line, by: "heading" }
  if (line.isBullet) return hasList && outline.isNewSpeaker(name, line) ? heading : undefined
  if (isMarked || hasList) return heading
  if (opened !== undefined || speaker?.by === "chat") return undefined
  return line.followsBlank || isWord || sectionOf(next.text) ? heading : undefined
}

/** "Name to …", "Name will …". */
const ASSIGNMENT = /^(@\S+|\S+(?: \S+)?) (?:to|will|should) (?=\S)/
const HANDLE = /(?<![\w.])@([\p{L}][\p{L}\d._-]*[\p{L}\d])/u

const assigneeOf = (text: string) => asName(ASSIGNMENT.exec(text)?.[1] ?? "") ?? spokenBy(text)?.name
const handleIn = (text: string) => HANDLE.exec(text)?.[1]

/** Whose an action item is. "" for nobody's. */
export const ownerOfAction = ({ shared, speaker }: Outline, text: string, line: PlainLine): string => {
  const named = assigneeOf(text) ?? handleIn(text)
  if (named !== undefined) return named
  // In the meeting's list, "Name:" holds for its own line only.
  const isOfEarlierLine = shared !== undefined && speaker?.by === "prefix" && speaker.line !== line
  return speaker && !isOfEarlierLine ? speaker.name : ""
}

/** Whose any other item is, if the notes say. */
export const ownerOfItem = ({ speaker }: Outline, text: string, line: PlainLine): string | undefined => {
  const handle = text.startsWith("@") ? handleIn(text) : undefined
  if (!speaker) return assigneeOf(text) ?? handle
  const isAssigned = line.checked !== undefined || ASSIGNMENT.test(text)
  return isAssigned && handle ? handle : speaker.name
}
