/** The stage of the call path that lets a call run, asks, or refuses, and logs which it was. */
import {
  Advice,
  type ChangeSet,
  Clearance,
  clip,
  type Decision,
  HostGate,
  type Middleware,
  NamedCommand,
  type OutsideRead,
  OutsideReads,
  type PathNote,
  Paths,
  type PreparedCall,
  Sandbox,
  type SecretFiles,
  Secrets,
  SessionLog,
  Tool,
  ToolFailure,
  UNASKED,
  Workspace
} from "@mortise/core"
import { Effect, Semaphore } from "effect"
import * as Path from "node:path"
import { ActiveProfile } from "./ActiveProfile.ts"
import { Approval } from "./Approval.ts"
import { autoClearance, autoNeeds, withoutWaivedSecrets } from "./auto.ts"
import { classifyCommand } from "./classifyCommand.ts"
import { clearanceOf, hasGit, isFreeApart } from "./clearance.ts"
import { makeHostGates } from "./commandHosts.ts"
import { gitObstacle } from "./gitObstacle.ts"
import { covers, type Grant, Grants } from "./Grants.ts"
import { logApproval } from "./logApproval.ts"
import {
  escapeNeeds,
  exposureNeeds,
  hostNeed,
  type Need,
  needsOf,
  partNeed,
  type Situation,
  unkeptNeeds
} from "./needs.ts"
import { outsideNeeds } from "./outsideReads.ts"
import { deniedBy } from "./patterns.ts"
import { type Permissions, withholdBy } from "./permissions.ts"
import { givenSecrets, secretNeeds, shownSecrets } from "./secrets/access.ts"
import { Disclose } from "./secrets/stage.ts"

const MAX_REASONS = 5
const APART = "Beside git, the other programs could write the repository. Run git in a call of its own."

export interface PolicyOptions {
  /** For a sub-agent: the log of the agent that the user talks to, whose plan mode holds for all under it. */
  readonly lead?: SessionLog["Service"] | undefined
  /** For a sub-agent in a worktree of its own. */
  readonly worksApart?: boolean | undefined
  /** What a call could destroy beyond undo. Without `changes`, the call is a command. */
  readonly atRisk?: ((call: AtRiskQuery) => Effect.Effect<ReadonlyArray<PathNote>>) | undefined
  /** The secrets that the settings give to commands, which therefore need no approval. */
  readonly shared?: ReadonlyArray<string> | undefined
}

export interface AtRiskQuery {
  readonly changes: ChangeSet | undefined
  readonly isConfined: boolean
}

/** It holds on its own, even over a registry that withholds nothing. */
export const makePolicy = Effect.fnUntraced(function*(
  permissions: Permissions,
  { atRisk, lead, shared = [], worksApart = false }: PolicyOptions = {}
): Effect.fn.Return<Middleware, never, ActiveProfile | Approval | Grants | Sandbox | SessionLog | Workspace> {
  const { commandAllowPatterns = [], commandDenyPatterns = [] } = permissions
  const active = yield* ActiveProfile
  // No session switches to or from it.
  const isTrusted = active.current() === "trusted"
  /** The tools that have been let out of the sandbox to start something that lasts. */
  const escaped = new Set<string>()
  const withhold = withholdBy(permissions)
  const [approval, grants] = [yield* Approval, yield* Grants]
  const [sandbox, log, workspace] = [yield* Sandbox, yield* SessionLog, yield* Workspace]
  const secrets = yield* Secrets
  const advice = yield* Advice
  const gateOf = yield* makeHostGates({ isSubAgent: lead !== undefined })

  const classify = Effect.fnUntraced(
    function*({ text, workdir = "." }: { text: string; workdir?: string }, files: SecretFiles) {
      // A folder that does not resolve is refused by the tool itself.
      const folder = yield* Effect.orElseSucceed(workspace.resolve(workdir), () => ".")
      const place = { workspace, workdir: folder, isSecret: files.isSecret }
      const command = { ...yield* classifyCommand(text, place), text, workdir: folder }
      if (!command.parts.some(({ purpose }) => purpose === "checks")) return command
      // A build that the user has approved may write more than one that merely runs unasked.
      const granted = yield* grants.all
      const parts = command.parts.map((part) => {
        const { purpose, ...approved } = part
        const need = partNeed({ allowPatterns: commandAllowPatterns }, command, part)
        return purpose === "checks" && (need.isListed || isMet(need, granted)) ? approved : part
      })
      return { ...command, parts }
    }
  )

  const refusalOf = ({ intent, parts, reason, text }: NonNullable<Situation["command"]>) => {
    if (intent === "blocked") return deny("profile", `This command is blocked in every profile: ${reason}.`)
    const denied = deniedBy(commandDenyPatterns, text, parts)
    if (!denied) return undefined
    const how = denied.isSlow ? "takes too long to check against" : "matches"
    return deny("settings", `This command ${how} the user's deny pattern /${clip(denied.pattern, 200)}/.`)
  }

  const obtain = Effect.fnUntraced(
    function*(call: PreparedCall, needs: ReadonlyArray<Need>, flag: string, offersAuto: boolean = false) {
      // The answer to the question before this one may have been to switch.
      if (offersAuto && active.current() === "auto") return allow("profile", "auto needs no approval for it")
      const granted = yield* grants.all
      const open = needs.filter((need) => !isMet(need, granted))
      const reasons = summary(open.length > 0 ? open : needs)
      const why = reasons.join("; ")
      if (open.length === 0) return allow("approval", why)

      if (!approval.ask) {
        const remedy = open.every(({ wanted }) => wanted.type === "shared") ? "the setting sandbox.secrets" : flag
        return deny(
          "nobody",
          `This needs approval (${why}), and there is nobody to ask. The user can allow it with ${remedy}.`
        )
      }
      // A write whose plan has failed can only give its error, which is not worth a question unless it may quote a secret.
      if (call.tool.writesFiles && !call.changes && !open.some(({ wanted }) => wanted.type === "secret")) {
        return allow("profile", "it changes nothing")
      }

      const always = distinct(open.map((need) => need.wanted))
      const session = distinct(open.map((need) => need.session ?? need.wanted))
      const { inWords } = call.tool.access(call.input)
      const request = yield* logApproval(log, call, {
        id: call.id,
        ...(lead && { task: log.id }),
        tool: call.tool.name,
        input: call.input,
        ...(inWords && { summary: inWords.summary }),
        writesFiles: call.changes !== undefined,
        reasons,
        ...(offersAuto && { offersAuto }),
        session,
        always
      })
      const answer = yield* approval.ask(request)
      switch (answer.type) {
        case "session":
        case "always":
          yield* grants.add(answer.type === "always" ? always : session, answer.type)
          return allow("user", `${why} (${answer.type === "always" ? "always" : "for the session"})`)
        case "once":
          return allow("user", `${why} (once)`)
        default:
          return deny("user", `The user denied this call${answer.reason?.trim() ? `: ${answer.reason.trim()}` : "."}`)
      }
    },
    Semaphore.withPermit(approval.turn)
  )

  const protectedAmong = Effect.fnUntraced(function*({ paths, tool }: PreparedCall) {
    const { root } = workspace
    const absolute = tool.writesFiles
      ? paths.filter((path) => path !== ".").map((path) => Path.resolve(root, path))
      : []
    // Protected paths decide what to ask, and what to vouch for to a sandbox. Under trusted with none, neither is done.
    const matters = absolute.length > 0 && (!isTrusted || (yield* sandbox.status).confined)
    const found = matters ? yield* sandbox.protections(root, absolute) : []
    return new Map(found.map((protection) => [Path.relative(root, protection.path), protection]))
  })

  /** All that a call is judged by. */
  const examine = Effect.fnUntraced(function*(call: PreparedCall) {
    const access = call.tool.access(call.input)
    const files = yield* secrets.filesIn(workspace.root)
    const command = access.command && (yield* classify(access.command, files))
    const work = command?.parts.flatMap((part) => part.writesGit ?? []) ?? (access.git ? [access.git] : [])
    const clearance = call.tool.readOnly ? UNASKED : clearanceOf(access, command?.parts, work)
    const secretPaths = call.paths.filter(files.isSecret)
    return { call, access, command, work, clearance, files, secretPaths, protectedPaths: yield* protectedAmong(call) }
  })
  type Examined = Effect.Success<ReturnType<typeof examine>>

  const obstacleTo = Effect.fnUntraced(function*({ access, clearance, command, work }: Examined) {
    if (work.length === 0 || access.unsandboxed || !(yield* sandbox.status).confined) return undefined
    const place = { root: workspace.root, workdir: command?.workdir ?? ".", clearance, advice }
    for (const step of work) {
      const obstacle = yield* Effect.provideService(gitObstacle(step, place), Sandbox, sandbox)
      if (obstacle !== undefined) return obstacle
    }
    return undefined
  })

  /** Those that `auto` has too. */
  const needsBelowTrusted = Effect.fnUntraced(function*(situation: Situation, isConfined: boolean) {
    const { access, call: { changes }, command } = situation
    // A line for a lasting shell may go to any program.
    const onlyAdds = access.command?.workdir !== undefined && (command?.intent === "read" || command?.intent === "safe")
    const mayDestroy = changes !== undefined || access.tests === true || (command !== undefined && !onlyAdds)
    const unkept = atRisk && mayDestroy ? yield* atRisk({ changes, isConfined }) : []
    return [...unkeptNeeds(situation, unkept), ...secretNeeds(situation, shared)]
  })

  const areMet = (needs: ReadonlyArray<Need>) =>
    needs.length === 0
      ? Effect.succeed(true)
      : Effect.map(grants.all, (granted) => needs.every((need) => need.isListed || isMet(need, granted)))

  /** The call as `auto` would run it, with what it would then need. Undefined where that profile makes no difference. */
  const underAuto = Effect.fnUntraced(function*(examined: Examined, situation: Situation) {
    const { call, clearance, command, work } = examined
    if (call.tool.readOnly || (yield* active.whyNotAuto) !== undefined) return undefined
    const relaxed: Examined = {
      ...examined,
      command: command && { ...command, parts: withoutWaivedSecrets(command.parts) },
      clearance: autoClearance(clearance, examined, work)
    }
    // Git would have to write hooks or settings, which only an approval opens.
    if ((yield* obstacleTo(relaxed)) !== undefined) return undefined
    return { relaxed, needs: autoNeeds(situation, { hasEscaped: escaped.has(call.tool.name), worksApart }) }
  })

  /** A refusal that no approval lifts, if there is one. */
  const refuse = (examined: Examined): Decision | undefined => {
    const { access, call, command } = examined
    const withheld = withhold(call.tool)
    if (withheld) return { allowed: false, ...withheld }
    const refusal = command && refusalOf(command)
    if (refusal) return refusal

    const onlyReads = call.tool.readOnly || access.harmless || access.inquires ||
      (command?.intent === "read" && access.command?.workdir !== undefined)
    if (onlyReads || !(lead ?? log).state().planning) return undefined
    return deny(
      "plan",
      `Plan mode is on, so nothing may be changed until the user accepts a plan. ${advice.offerPlan ?? ""}`.trimEnd()
    )
  }

  /** Gives the call too, as it may then run. */
  const decide = Effect.fnUntraced(function*(examined: Examined) {
    const { access, call, command, files, protectedPaths, secretPaths } = examined
    const refusal = refuse(examined)
    if (refusal) return { decision: refusal, examined }

    // Nobody is asked about a call that could not be carried out.
    const obstacle = yield* obstacleTo(examined)
    if (obstacle !== undefined) return yield* new ToolFailure({ message: `Nothing was run. ${obstacle}` })

    const hasSandbox = (command !== undefined || access.tests === true || access.unsandboxed === true) &&
      (yield* sandbox.status).confined
    const escapes = hasSandbox && access.unsandboxed === true
    const situation = {
      call,
      access,
      command,
      protectedPaths,
      secretPaths,
      confined: hasSandbox,
      allowPatterns: commandAllowPatterns
    }
    const common = [
      ...escapes ? escapeNeeds(situation) : [],
      ...isTrusted ? [] : yield* needsBelowTrusted(situation, hasSandbox && !escapes)
    ]
    const usual = isTrusted ? [] : [
      ...needsOf(situation),
      ...command && !hasSandbox ? exposureNeeds(situation, files.hidden) : []
    ]
    const profile = active.current()
    const mayRelax = (profile === "standard" || profile === "auto") && !escapes && !(yield* areMet(usual))
    const auto = mayRelax ? yield* underAuto(examined, situation) : undefined
    const offersAuto = auto !== undefined && profile === "standard" && (yield* areMet([...common, ...auto.needs]))

    const needs = [...common, ...auto && profile === "auto" ? auto.needs : usual]
    const isNamed = command !== undefined && command.text === (yield* NamedCommand)
    const unlisted = needs.filter((need) => !need.isListed && !(isNamed && isLeaveToRun(need)))
    const unasked = isNamed
      ? allow("user", "the user named this command")
      : allow("settings", "it matches an allow pattern")
    const flags = [!isTrusted && "--profile trusted", escapes && "--sandbox off"].filter(Boolean).join(" ")
    const decision = unlisted.length > 0
      ? yield* obtain(call, unlisted, offersAuto ? `--profile auto or ${flags}` : flags, offersAuto)
      : needs.length > 0
      ? unasked
      : allow("profile", `${profile} needs no approval for it`)
    const isOneOff = hasSandbox && !escapes && access.command?.workdir !== undefined
    if (decision.by === "nobody" && isOneOff && isFreeApart(command?.parts ?? [])) {
      return {
        decision: deny("nobody", offersAuto ? `${APART} Under --profile auto it runs as it is.` : APART),
        examined
      }
    }
    if (decision.allowed && escapes && access.command?.workdir === undefined) escaped.add(call.tool.name)
    return { decision, examined: auto && (profile === "auto" || decision.by === "profile") ? auto.relaxed : examined }
  })

  const enforce = Effect.fnUntraced(function*(call: PreparedCall, decision: Decision) {
    yield* log.append({ type: "decision", id: call.id, tool: call.tool.name, ...decision })
    if (decision.allowed) return
    const saysWhatToDo = decision.by === "user" || decision.by === "plan" || decision.reason.startsWith(APART)
    const advice = saysWhatToDo ? "" : " Do not try another way; tell the user."
    return yield* new ToolFailure({ message: `Denied. ${decision.reason}${advice}` })
  })

  /** The answer "once" holds for the rest of the call. */
  const hostsOf = (call: PreparedCall): typeof Tool.Hosts.Service => {
    const approved = new Set(call.tool.access(call.input).hosts)
    const isAllowed = (host: string) =>
      Effect.map(grants.all, (all) => approved.has(host) || all.some((grant) => covers(grant, { type: "host", host })))
    return {
      isAllowed,
      obtain: Effect.fnUntraced(function*(host, reason) {
        if (approved.has(host)) return
        yield* enforce(call, yield* obtain(call, [hostNeed(host, reason)], "--profile trusted"))
        approved.add(host)
      })
    }
  }

  /** The answer "once" holds for the rest of the call. */
  const outsideReadsOf = ({ call, files }: Examined, disclose: (names: ReadonlyArray<string>) => void) => {
    const approved: Array<string> = []
    return Effect.fnUntraced(function*(read: OutsideRead) {
      const isSecret = !isTrusted && files.isSecret(read.path)
      if (approved.some((path) => path === read.path || (!isSecret && Paths.isWithin(read.path, path)))) return
      yield* enforce(call, yield* obtain(call, outsideNeeds(read, isSecret), `--add-dir ${read.folder}`))
      approved.push(read.path, read.folder)
      if (isSecret) disclose([read.path])
    }, Effect.match({ onSuccess: () => undefined, onFailure: ({ message }) => message }))
  }

  return Effect.fnUntraced(function*(call, next) {
    const { decision, examined } = yield* decide(yield* examine(call))
    yield* enforce(call, { ...decision, ...(examined.command && { intent: examined.command.intent }) })
    const disclose = yield* Disclose
    disclose(shownSecrets(examined))
    const startsNothing = call.tool.readOnly || call.tool.writesFiles
    const clearance: Clearance = startsNothing ? examined.clearance : {
      ...examined.clearance,
      ...(!isTrusted && { secrets: givenSecrets(examined, yield* grants.all) }),
      runsGit: examined.access.command?.workdir !== undefined && hasGit(examined.command?.parts ?? [])
    }
    // Around the execution alone, so that the hooks and language servers of later stages do not inherit it.
    const gated = startsNothing ? call.execute : Effect.provideService(call.execute, HostGate, gateOf(call))
    const cleared = Effect.provideService(gated, Clearance, clearance)
    // A sub-agent's calls are judged one by one.
    const reading = Effect.provideService(
      cleared,
      OutsideReads,
      examined.access.delegates ? undefined : outsideReadsOf(examined, disclose)
    )
    const execute = examined.protectedPaths.size > 0 ? sandbox.vouchFor(reading) : reading
    const onlyReads = examined.command?.intent === "read" && examined.access.command?.workdir !== undefined
    const allowed = { ...call, execute, onlyReads }
    if (!call.tool.online || isTrusted) return yield* next(allowed)
    return yield* Effect.provideService(next(allowed), Tool.Hosts, hostsOf(call))
  })
})

const allow = (by: Decision["by"], reason: string): Decision => ({ allowed: true, by, reason })
const deny = (by: Decision["by"], reason: string): Decision => ({ allowed: false, by, reason })

/** Naming a command gives no more: not a way out of the sandbox, nor leave to destroy what undo could not restore. */
const isLeaveToRun = ({ wanted }: Need) =>
  (wanted.type === "command" || wanted.type === "prefix") && wanted.unsandboxed === undefined

const isMet = ({ session, wanted }: Need, granted: ReadonlyArray<Grant>) =>
  granted.some((grant) => covers(grant, wanted) || (session && covers(grant, session)))

const distinct = (grants: ReadonlyArray<Grant>) => [
  ...new Map(grants.map((grant) => [JSON.stringify(grant), grant])).values()
]

const summary = (needs: ReadonlyArray<Need>) => {
  const reasons = [...new Set(needs.map((need) => need.reason))]
  return reasons.length > MAX_REASONS ? [...reasons.slice(0, MAX_REASONS), "and more"] : reasons
}
