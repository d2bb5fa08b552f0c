/** The status line. */
import type { Summary } from "@mortise/core/display"
import { oneLine, width } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"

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
      session: { readonly model: string; readonly profile: string; readonly planning: boolean }
    ): Array<string> {
      const { sandbox, used, window } = known
      const items = [
        session.planning ? theme.accent("plan mode") : "",
        theme.dim(oneLine(session.model)),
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
export const formatCost = (dollars: number): string => `$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`
export const formatTokens = (tokens: number): string =>
  tokens < 1000 ? `${tokens}` : tokens < 1e6 ? `${(tokens / 1000).toFixed(1)}k` : `${(tokens / 1e6).toFixed(2)}M`
