/** Secrets that show by their shape, wherever they come from. */
import { Credentials } from "@mortise/core"
import type { Find } from "./Find.ts"
import { findVendorTokens } from "./vendorTokens.ts"

const { isPlaceholder, isSecretName, looksRandom, urlCredentials } = Credentials

export const findShapes = (text: string): Array<Find> => [
  ...findTokens(text),
  ...findPrivateKeys(text),
  ...urlCredentials(text).map(({ start, value }) => ({ start, end: start + value.length, name: "password" })),
  ...lastGroups(text, AUTHORIZATION, "authorization").filter(({ value }) => /\d|[a-z][A-Z].*[a-z][A-Z]/.test(value)),
  ...findAssigned(text)
]

/** Each pattern's last group is the secret, and ends the match. */
const lastGroups = (text: string, pattern: RegExp, name: string) =>
  Array.from(text.matchAll(pattern)).flatMap((match) => {
    const [value, end] = [match.at(-1) ?? "", match.index + match[0].length]
    return isPlaceholder(value) ? [] : [{ start: end - value.length, end, name, value, match }]
  })

const AUTHORIZATION = /authorization["']?[:=] ?["']?(?:basic|bearer|token) +([\w.~+/=-]{12,4096})/gi

/** The common ones that secretlint lacks: those of Stripe, Google and AWS, and signed web tokens. */
const OTHER_TOKENS =
  /\b((?:[sr]k_(?:live|test)|whsec)_\w{16,256}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16}\b|eyJ[\w-]{10,512}\.eyJ[\w-]{10,4096}\.[\w-]{20,1024})/g
/** Each of secretlint's begins with a prefix, and goes on at random. */
const MAY_BE_TOKEN = /\b(?:[a-z][a-z\d]{1,9}[_.-]|dapi)[\w.+/-]{20,200}/gi

const findTokens = (text: string): Array<Find> => {
  const mayHaveOne = text.includes("hooks.slack.com/") || text.match(MAY_BE_TOKEN)?.some(looksRandom)
  const ofVendors = mayHaveOne ? findVendorTokens(text) : []
  return [
    // The rule for npm also reports the whole of a setting, whatever its value.
    ...ofVendors.filter(({ start }) => !text.startsWith("_authToken=", start)),
    ...lastGroups(text, OTHER_TOKENS, "token")
  ].filter(({ end, start }) => !/(.)\1{7}|EXAMPLE/.test(text.slice(start, end)))
}

const KEY_START = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g
const MAX_KEY_LENGTH = 16_384

/** Line by line, since the lines may be numbered, quoted or those of a diff. */
const findPrivateKeys = (text: string): Array<Find> =>
  Array.from(text.matchAll(KEY_START)).flatMap(({ 0: heading, index }) => {
    const from = index + heading.length
    const [body = ""] = text.slice(from, from + MAX_KEY_LENGTH).split(/-----(?:END|BEGIN) /, 1)
    const finds: Array<Find> = []
    let reached = 0
    for (const { 0: line, index: at } of body.matchAll(/(?<!\\)[A-Za-z\d+/]{16,}={0,2}/g)) {
      // Code that only speaks of keys has no key after the heading.
      if (at - reached > 300) break
      if (line.length < 60 && !looksRandom(line)) continue
      finds.push({ start: from + at, end: from + at + line.length, name: "private-key" })
      reached = at + line.length
    }
    return finds
  })

/** In a setting, a header, a query or code. The name's start is looked for afterwards, which is far quicker. */
const ASSIGNED =
  /(?:secret|token|passw(?:or)?d|(?:api|access|secret|private|account)[_-]?key|_auth|[?&](?:key|sig))["']?(?: ?[:=]=? ?| :?= )["']?([\w+/.~-]{16,4096}={0,2})(?![\w+/=.~(<[-])/gi

const findAssigned = (text: string): Array<Find> =>
  lastGroups(text, ASSIGNED, "secret").flatMap(({ end, match, start, value }) => {
    const opening = /\w*$/.exec(text.slice(Math.max(0, match.index - 40), match.index))?.[0] ?? ""
    const name = opening + (/^[\w-]*/.exec(match[0])?.[0] ?? "")
    const isNamed = /^[?&]/.test(match[0]) || isSecretName(name)
    return isNamed && looksRandom(value) ? [{ start, end, name: /^[?&]/.test(match[0]) ? "token" : name }] : []
  })
