/** The status line. */
import type { EffortLevel } from "@mortise/core"
import type { Summary } from "@mortise/core/display"
import { formatCost } from "@mortise/frontend"
import { oneLine, width } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"

export interface Choices {
  readonly model: string
  /** The model that answers in its place. */
  readonly fallback?: string | undefined
  readonly effort?: EffortLevel | undefined
  readonly profile: string
  readonly planning: boolean
}

export const makeStatus = () => {
  let spent: Summary["spent"] = { input: 0, cached: 0, output: 0, cost: 0 }
  let reportedTokens = 0
  const known: { used: number; window: number | undefined; sandbox: string | undefined } = {
    used: 0,
    window: undefined,
    sandbox: undefined
  }

  return {
    known,
    see(summary: Summary) {
      spent = summary.spent
      // In between, the agent's own estimate is the better one.
      if (summary.contextTokens !== reportedTokens) known.used = summary.contextTokens
      reportedTokens = summary.contextTokens
    },
    /** It takes more rows rather than lose an item. */
    lines(
      { columns, theme }: Canvas,
      session: Choices
    ): Array<string> {
      const { sandbox, used, window } = known
      const { effort = "auto", fallback } = session
      const items = [
        session.planning ? theme.accent("plan mode") : "",
        fallback === undefined ? theme.dim(oneLine(session.model)) : theme.warn(`${oneLine(fallback)} (fallback)`),
        effort === "auto" ? "" : theme.dim(`effort ${effort}`),
        (session.profile === "trusted" ? theme.warn : theme.dim)(session.profile),
        sandbox === undefined ? "" : sandbox === "none" ? theme.warn("no sandbox") : theme.dim(sandbox),
        theme.dim(`context ${window === undefined ? formatTokens(used) : percent(used / window)}`),
        spent.cost > 0 ? theme.dim(formatCost(spent.cost)) : "",
        spent.input > 0 ? theme.dim(`cache ${percent(spent.cached / spent.input)}`) : ""
      ]
      const rows: Array<string> = []
      for (const item of items.filter(Boolean)) {
        const joined = `${rows.at(-1)}${theme.dim(" · ")}${item}`
        if (rows.length > 0 && width(joined) < columns) rows[rows.length - 1] = joined
        else rows.push(`  ${item}`)
      }
      return rows
    }
  }
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`
export const formatTokens = (tokens: number): string =>
  tokens < 1000 ? `${tokens}` : tokens < 1e6 ? `${(tokens / 1000).toFixed(1)}k` : `${(tokens / 1e6).toFixed(2)}M`
