import { expect, it } from "vitest"
import { parseRange } from "../src/dates.ts"
import { peopleOf } from "../src/names.ts"
import { draftPages, planPages } from "../src/read/pages.ts"
import { parseNotes } from "../src/read/parseNotes.ts"

const TODAY = "2026-03-11"
const draft = (notes, calendar) => draftPages(parseNotes(notes), { today: TODAY, ...calendar })

/** After "=>" stands what a line gives: "PERSON KIND TEXT" for each item, "?" if it is not understood, or its day. */
const CASES = {
  "bullets under names": `
# Stand-up 2026-03-02 => 2026-03-02
Attendees: Alpha, Beta
Alpha
- Fixed the login redirect (APP-1) => Alpha done Fixed the login redirect (APP-1)
- Billing: export to CSV => Alpha task Billing: export to CSV
- blocked on staging access => Alpha blocker blocked on staging access

**Beta Two (backend)**
* [x] schema change => Beta Two done schema change
* [ ] backfill => Beta Two task backfill
* APP-2 is not finished => Beta Two task APP-2 is not finished
Rédacteur:
• No blockers => Rédacteur clear No blockers

## Parking lot
- pricing page => ?`,
  "headings under names": `
## Monday, March 2nd, 2026 => 2026-03-02
### Alpha
#### Yesterday
- login page => Alpha done login page
- worked on search => Alpha task worked on search
#### Today
Search Ranking => Alpha task Search Ranking
#### Blockers
- None => Alpha clear None
### Beta
**Yesterday:** reviewed #12 => Beta done reviewed #12
**Today:** n/a
**Blockers:** legal sign-off => Beta blocker legal sign-off
### Action items
- @gamma to rotate the keys => gamma action @gamma to rotate the keys
- Alpha: book a room => Alpha action book a room
- update the runbook =>  action update the runbook`,
  "names under headings": `
Daily 2 Mar 2026 => 2026-03-02
Yesterday
- Alpha: login page => Alpha done login page
- Beta: schema => Beta done schema
Today
- Alpha
  - search => Alpha task search
- Beta
  - backfill => Beta task backfill
Blockers
- Beta: disk quota => Beta blocker disk quota`,
  "abbreviations": `
Alpha: Y: APP-1 T: APP-2 B: none => Alpha done APP-1 + Alpha task APP-2 + Alpha clear none
Beta
Y - schema => Beta done schema
T - backfill, indexes => Beta task backfill, indexes
B: - => Beta clear -
also fixed the docs => Beta done also fixed the docs

Action items:
- renew the domain =>  action renew the domain

Gamma
- audit => Gamma task audit`,
  "chat lines": `
alpha: good morning => ?
alpha: finished the importer, today I'll write its docs. No blockers => alpha done finished the importer + alpha task I'll write its docs + alpha clear No blockers
Beta - working on APP-3 but blocked by the vendor => Beta task working on APP-3 + Beta blocker blocked by the vendor
Gamma: no longer blocked on the VPN => Gamma unblocked no longer blocked on the VPN
Gamma: no blockers except the flaky runner => Gamma blocker no blockers except the flaky runner
Gamma: fixed the job that was waiting for a lock => Gamma done fixed the job that was waiting for a lock
Gamma: haven't finished the audit => Gamma task haven't finished the audit
Gamma: will ship v1.2.3 on March 5 => Gamma task will ship v1.2.3 on March 5
\x1b[32m[09:05]\x1b[0m <delta> merged #7 => delta done merged #7`,
  "Slack, copied": `
Yesterday => 2026-03-10
Alpha One  9:02 AM
:white_check_mark: importer (edited) => Alpha One done importer
Today:
• pairing with <@U1|beta> :tada: => Alpha One task pairing with @beta
3 replies
Beta Two
  9:04 AM
Search: fixed the ranking => Beta Two done Search: fixed the ranking
9:05
waiting for review => Beta Two blocker waiting for review
Today => 2026-03-11
beta.two [10:15 AM]
10:30 call with the vendor => ?`,
  "Teams, copied": `
[3/13/2026 9:02 AM] One, Alpha => 2026-03-13
Deployed the gateway => Alpha One done Deployed the gateway
Two, Beta 3/16 9:10 AM => 2026-03-16
Stuck on the certificate => Beta Two blocker Stuck on the certificate
00:00:03.000 --> 00:00:07.000
<v Gamma Six>I am testing the gateway.</v> => Gamma Six task I am testing the gateway`,
  "a table": `
| Name | Yesterday | Today | Blockers |
| --- | --- | --- | --- |
| Alpha | login | search | - | => Alpha done login + Alpha task search + Alpha clear -
| Beta | | backfill | quota | => Beta task backfill + Beta blocker quota`,
  "plain lines under names": `
Alpha
Reviewed the importer => Alpha done Reviewed the importer
Beta
Fixed the login => Beta done Fixed the login

gamma
- audit => gamma task audit`,
  "a form's questions": `
@alpha
1. What will you do today?
Cleanup => alpha task Cleanup
2. Anything blocking your progress?
Nothing major, thanks => alpha clear Nothing major, thanks
@beta yesterday: fixed CI, today: docs => beta done fixed CI + beta task docs
- [ ] @gamma send the invoice => gamma task @gamma send the invoice`,
  "Friday in a Monday's update": `
Alpha
Friday:
- login page => Alpha done login page`
}

it.each(Object.entries(CASES))("reads %s", (_, marked) => {
  const notes = marked.replace(/ => .*/g, "")
  const days = draft(notes)
  const read = parseNotes(notes).map(({ items, key, number, original }) => {
    const day = days.find(({ lines }) => lines.find(({ date }) => date)?.number === number)?.date
    const said = items.map(({ kind, person, text }) => `${person} ${kind} ${text}`).join(" + ")
    return key || day ? `${original} => ${day ?? (said || "?")}` : original
  })
  expect(read.join("\n")).toBe(marked)
})

it("reads the JSON of a Slack export", () => {
  const message = (user, real_name, text) => ({ ts: "1772452800.000100", user, user_profile: { real_name }, text })
  const notes = JSON.stringify([
    message("U1", "Alpha One", "*Today:* Q&amp;A with <@U2>"),
    message("U2", "Beta", "B: none")
  ])
  expect(parseNotes(notes).flatMap(({ items }) => items)).toEqual([
    { person: "Alpha.One", kind: "task", text: "Q&A with @Beta" },
    { person: "Beta", kind: "clear", text: "none" }
  ])
})

it.each([
  ...[
    "2026/3/2",
    "2 March 2026",
    "Mar. 2, 2026",
    "2-Mar-26",
    "02.03.2026",
    "2. March 2026",
    "Mon 02/03/2026",
    "**Mar 2**",
    "2026年3月2日",
    "2.3.26",
    "02.03.",
    "Monday the 2nd of March",
    "[2026-03-02T09:00]",
    "Sprint 5 - 2 March stand-up",
    "Daily Mar 2 15 minutes"
  ]
    .map((heading) => [[heading], ["2026-03-02"]]),
  [["--- Date: the 2nd of March ---"], ["2026-03-02"]],
  [["03/04/2026"], ["2026-03-04"]],
  [["03/04/2026", "13/04/2026"], ["2026-04-03", "2026-04-13"]],
  [["Dec 30"], ["2025-12-30"]],
  [["Dec 30, 2024", "Jan 2"], ["2024-12-30", "2025-01-02"]],
  [["## Monday", "## Tuesday"], ["2026-03-09", "2026-03-10"]]
])("dates %j", (headings, dates) => {
  expect(draft(headings.map((heading) => `${heading}\nAlpha: fixed it`).join("\n")).map(({ date }) => date)).toEqual(
    dates
  )
})

it.each([
  ["last week", "2026-03-02 2026-03-08"],
  ["last_7_days", "2026-03-05 2026-03-11"],
  ["2026-02", "2026-02-01 2026-02-28"],
  ["Mar 2 to Mar 4", "2026-03-02 2026-03-04"],
  ["since Monday", "2026-03-09 2026-03-11"],
  ["2026-03-02..2026-03-04", "2026-03-02 2026-03-04"],
  ["2026-03-04..2026-03-02", ""],
  ["03/04/2026", ""],
  ["March 2-4", ""],
  ["2 days ago", ""],
  ["tues", "2026-03-10 2026-03-10"],
  ["2026-02-30", ""]
])("reads the range %s", (text, days) => expect(Object.values(parseRange(text, TODAY) ?? {}).join(" ")).toBe(days))

it("joins spellings of a name only where they fit one person", () => {
  const written = [
    "alpha",
    "alpha.one",
    "Alpha One",
    "aone",
    "Redacteur",
    "Rédacteur",
    "Beta",
    "Beta Two",
    "Beta Six",
    "Beta T."
  ]
  expect(written.map(peopleOf(written).of)).toEqual(
    [
      "Alpha One",
      "Alpha One",
      "Alpha One",
      "Alpha One",
      "Redacteur",
      "Redacteur",
      "Beta",
      "Beta Two",
      "Beta Six",
      "Beta Two"
    ]
  )
})

it("takes any jumble of notes, quotes only its lines, and finds nothing new in it the second time", () => {
  let seed = 8
  const below = (limit) => (seed = seed * 48271 % 2147483647) % limit
  const lines = Object.values(CASES).join("").replace(/ => .*/g, "").split("\n")
  const pieces = [...lines.flatMap((line) => line.split(/(?<= )/)), ..."\n\n\r\t\0\ud800*_<>[]()|:-#@".split("")]
  const some = (from, most) => Array.from({ length: below(most) }, () => from[below(from.length)])
  const runs = [...new Set(pieces)].filter((piece) => piece !== "" && piece.length < 4).map((piece) =>
    `Alpha: ${piece.repeat(1990 / piece.length)}x`
  )
  const jumbles = Array.from(
    { length: 300 },
    (_, run) => run % 2 ? some(pieces, 80).join("") : some(lines, 30).join("\n")
  )
  for (const notes of [...jumbles, ...runs, "a".repeat(400_000), "2026-03-02\n\n2026-03-03\n".repeat(200)]) {
    for (const { items, text } of parseNotes(notes)) for (const item of items) expect(text).toContain(item.text)
    const days = draft(notes)
    if (!Array.isArray(days)) continue
    const { added } = planPages(days, [])
    expect(planPages(draft(notes.replace(/(?<!\r)\n/g, "\r\n")), added).added).toEqual([])
  }
})
