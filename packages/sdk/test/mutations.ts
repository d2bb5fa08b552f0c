/** Ways to damage valid input. Runs are seeded and short: `MORTISE_TEST_RUNS` sets their length. */
import fc from "fast-check"

export const runs = (quick) => ({ seed: 10, numRuns: Number(process.env.MORTISE_TEST_RUNS ?? quick) })

const AWKWARD = ["\n", "\r", "\r\n", " ", "\t", "\0", "\ufeff", "\u2028", "\ud83d", "🙂", "İ", "\\", '"', "__proto__"]

/** Each takes a list of characters or lines, two places in it, and something to put in. */
const EDITS = [
  (all, at, _, extra) => all.toSpliced(at, 0, extra),
  (all, at, _, extra) => all.toSpliced(at, 1, extra),
  (all, at) => all.toSpliced(at, 1),
  (all, at, other) => all.toSpliced(at, other % 8),
  (all, at, other) => all.toSpliced(at, 0, ...all.slice(other, other + 1 + at % 8)),
  (all, at, other) => all.toSpliced(other, 1).toSpliced(at, 0, ...all.slice(other, other + 1)),
  (all, at) => all.slice(0, at)
]

const place = fc.noBias(fc.nat())
const edit = (extra) =>
  fc.tuple(fc.constantFrom(...EDITS), place, place, extra).map(([apply, at, other, added]) => (all) =>
    apply(all, at % (all.length + 1), other % (all.length + 1), added)
  )
const inTurn = (start, ...steps) =>
  fc.tuple(start, fc.array(fc.oneof(...steps), { maxLength: 4 }))
    .map(([value, chosen]) => chosen.reduce((now, step) => step(now), value))

/** Text with characters and lines put in, dropped, repeated, moved or cut off. `tokens` are those of its grammar. */
export const damagedText = (texts, tokens) => {
  const extra = fc.oneof(fc.constantFrom(...tokens), fc.constantFrom(...AWKWARD))
  const by = (joint) => edit(extra).map((step) => (text) => step(text.split(joint)).join(joint))
  return inTurn(texts, by(""), by(" "), by("\n"))
}

const ODD = [
  undefined,
  null,
  true,
  0,
  -1,
  1.5,
  1e308,
  "",
  "x",
  "1",
  "constructor",
  [],
  [null],
  [[]],
  {},
  { toString: 0 }
]

/** With its nth value, at any depth, replaced. Undefined takes it out. */
const replaced = (value, nth, odd) => {
  let count = 0
  JSON.stringify(value, (_, inner) => (count++, inner))
  let left = 1 + nth % Math.max(1, count - 1)
  return JSON.parse(JSON.stringify(value, (_, inner) => (left-- === 0 ? odd : inner)))
}
const retyping = fc.tuple(place, fc.constantFrom(...ODD)).map(([nth, odd]) => (value) => replaced(value, nth, odd))

/** JSON data with values missing or of another type. */
export const damagedValue = (values) => inTurn(values, retyping)

/** A list of JSON records, some of them damaged, lost, repeated or out of order. */
export const damagedRecords = (records) => {
  const one = fc.tuple(place, retyping).map(([at, step]) => (all) =>
    all.map((record, index) => (index === at % all.length ? step(record) : record))
  )
  return inTurn(fc.constant(records), one, one, edit(fc.constantFrom(...records)))
}
