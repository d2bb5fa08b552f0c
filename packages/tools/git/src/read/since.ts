/** Git makes a date of any text, and gives a bare day the present time of day. So dates are read here instead. */

const UNIT_SECONDS = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 }

/** Seconds since 1970, or undefined for text that is not plainly a date. A time without a zone is local. */
export const parseSince = (since: string, nowMs: number): number | undefined => {
  const ms = parse(since.trim().toLowerCase(), new Date(nowMs))
  return Number.isNaN(ms) ? undefined : Math.max(0, Math.floor(ms / 1000))
}

const parse = (text: string, now: Date): number => {
  if (text === "today" || text === "yesterday") {
    return new Date(now.getFullYear(), now.getMonth(), now.getDate() - (text === "today" ? 0 : 1)).getTime()
  }

  const ago = /^(\d{1,6}|an?|last)[ .]?(second|minute|hour|day|week|month|year)s?(?:[ .]ago)?$/.exec(text)
  if (ago) {
    const count = /\d/.test(ago[1] ?? "") ? Number(ago[1]) : 1
    const unit = ago[2] as keyof typeof UNIT_SECONDS | "month" | "year"
    if (unit !== "month" && unit !== "year") return now.getTime() - count * UNIT_SECONDS[unit] * 1000
    const then = new Date(now)
    then.setMonth(now.getMonth() - count * (unit === "year" ? 12 : 1))
    // A month before 31 March is the end of February.
    return then.getDate() === now.getDate() ? then.getTime() : then.setDate(0)
  }

  const [, day, time = "00:00", hours, minutes = "00", utc = ""] =
    /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:([+-]\d\d):?(\d\d)?|(z|utc))?)?$/.exec(text) ?? []
  // Date would roll 30 February over into March.
  if (day === undefined || new Date(day).getUTCDate() !== Number(day.slice(8))) return NaN
  return Date.parse(`${day}T${time}${hours ? `${hours}:${minutes}` : utc && "Z"}`)
}
