/** The commands that only show something. They can be used while the agent works. */
import { plural, Snapshots } from "@mortise/core"
import { formatCost } from "@mortise/frontend"
import { JOBS_COMMAND, LISTINGS, showJobs } from "@mortise/frontend/interactive"
import { contextBreakdown, costReport } from "@mortise/sdk"
import { Effect, Option } from "effect"
import type { App, SlashCommand } from "../App.ts"
import { diffCard } from "../render/diffCard.ts"
import { oneLine, width, wrap } from "../render/text.ts"
import { formatTokens, percent } from "../Status.ts"

const KEYS = [
  ["enter", "Send; while the agent works, steer it"],
  ["ctrl+j", "New line; so do alt+enter, and \\ then enter"],
  ["esc", "Interrupt, keeping the session"],
  ["@", "Mention a file, its lines as in @a.ts:10-20, or a symbol"],
  ["ctrl+v", "Paste an image"],
  ["!", "Run a command of your own"],
  ["up, ctrl+r", "History"],
  ["ctrl+g", "Write in $EDITOR"],
  ["ctrl+o", "Show the latest folded reasoning, output or diff"],
  ["shift+tab", "Plan mode"],
  ["ctrl+x", "Switch between the standard and auto profiles"],
  ["ctrl+d", "Leave"]
] as const

/** Names in one column, and what is said of each wrapped beside it. */
const show = ({ ui }: App, rows: ReadonlyArray<readonly [string, string]>, otherwise = "") => {
  if (rows.length === 0) return otherwise === "" ? undefined : ui.say(otherwise)
  const { columns, theme } = ui.screen.canvas()
  const indent = Math.min(columns >> 1, Math.max(...rows.map(([name]) => width(oneLine(name)))) + 4)
  ui.screen.print([
    "",
    ...rows.flatMap(([name, text]) => {
      const head = `  ${theme.accent(oneLine(name))}`
      const body = wrap(oneLine(text), columns - 1 - indent).map((row) => " ".repeat(indent) + row)
      return width(head) < indent ? body.with(0, head + (body[0] ?? "").slice(width(head))) : [head, ...body]
    })
  ])
}

const reports: ReadonlyArray<SlashCommand> = [
  {
    name: "help",
    description: "List the commands and keys",
    run(app) {
      show(app, app.commands.map(({ description, name }) => [`/${name}`, description]))
      show(app, KEYS)
    }
  },
  {
    name: "diff",
    description: "Show what this session has changed",
    async run({ highlighter, session, ui }) {
      const { log, run } = session()
      const files = await run(
        Effect.flatMap(
          Effect.serviceOption(Snapshots),
          (found) => (Option.isSome(found) ? found.value.changes(log.id) : Effect.succeed([]))
        )
      )
      if (files.length === 0) return ui.say("This session has changed no file.")
      ui.screen.print([""])
      ui.screen.print(diffCard(files, ui.screen.canvas(), highlighter()))
    }
  },
  {
    name: "cost",
    description: "Show tokens, cost, and why the cache was missed",
    run(app) {
      const { bySource, hitRate, misses, pruning, requests, total } = costReport(app.session().events())
      const share = (tokens: number) => `${formatTokens(tokens)} tokens`
      show(app, [
        ["Requests", `${requests}`],
        ["Input", `${share(total.input)}${hitRate === undefined ? "" : `, ${percent(hitRate)} from the cache`}`],
        ["Output", share(total.output)],
        ...Object.entries({
          "Compaction": bySource.compaction,
          "Sub-agents": bySource.subagents,
          "Tools": bySource.tools
        })
          .flatMap((
            [name, { input, output }]
          ) => (input > 0 ? [[name, `${share(input + output)} of these`] as const] : [])),
        ...pruning.batches > 0
          ? [
            [
              "Pruning",
              `${plural(pruning.results, "old result")}, which saved about ${share(pruning.savedTokens)}`
            ] as const
          ]
          : [],
        ["Cost", total.cost === undefined ? "No price is known" : formatCost(total.cost)]
      ])
      show(
        app,
        misses.map((
          { cause, lostTokens, ours, request }
        ) => [`Request ${request}`, `${ours ? "Our miss" : "Not ours"}, ${share(lostTokens)}: ${cause}`]),
        requests > 1 ? "The cache was never missed." : ""
      )
    }
  },
  {
    name: "context",
    description: "Show where the context's tokens go",
    async run(app) {
      const { largest, parts, total } = contextBreakdown(app.session().events())
      if (total === 0) return app.ui.say("Nothing has been sent yet.")
      const { window } = await app.session().run(app.session().agent.context)
      app.ui.say(
        `The next request takes about ${formatTokens(total)} tokens${window ? ` of ${formatTokens(window)}` : ""}.`
      )
      show(
        app,
        parts.map((
          { label, tokens }
        ) => [
          label,
          `${"█".repeat(Math.ceil(10 * tokens / total))} ${formatTokens(tokens)}, ${percent(tokens / total)}`
        ])
      )
      if (largest.length > 0) app.ui.say("The largest results:")
      show(app, largest.map(({ label, tokens }) => [formatTokens(tokens), label]))
    }
  },
  ...LISTINGS.map(({ list, ...command }): SlashCommand => ({
    ...command,
    async run(app, argument) {
      const { otherwise, rows } = await app.session().run(list(argument, app.options()))
      show(app, rows, otherwise)
    }
  })),
  {
    ...JOBS_COMMAND,
    async run(app, argument) {
      const { otherwise, rows } = await app.session().run(showJobs(argument))
      show(app, rows, otherwise)
    }
  }
]

export const reportCommands: ReadonlyArray<SlashCommand> = reports.map((command) => ({ ...command, anyTime: true }))
