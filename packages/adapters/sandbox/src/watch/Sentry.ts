/**
 * Keeps up, for one running command, what its mounts cannot: it sets aside what the command must not leave behind, and
 * notices when the command has come to lack a protection, after which it must not go on.
 */
import * as Path from "node:path"
import { entryAt, isWithinAny } from "../paths.ts"
import { type Request, type Site, type Survey, surveyFor } from "../rules/survey.ts"
import { type GuardWatch, watchGuards } from "./guardWatch.ts"
import { type RepositoryWatch, watchRepositories } from "./repositoryWatch.ts"

export interface Listener {
  onSweep(paths: ReadonlyArray<string>): void
  /** The command can now write, or reach, this path. */
  onExposure(path: string): void
  /** What to run if Mortise is killed, in place of the last such script. */
  onScript(script: string): void
}

interface Duty {
  readonly site: Site
  readonly request: Request
  /** What the command was started under. */
  readonly survey: Survey
  /** The secret files that it does not get. */
  readonly withheld: ReadonlyArray<string>
  readonly isLasting: boolean
  readonly listener: Listener
}

export class Sentry {
  /** The approved writes that are under way. What they do must not be set aside. */
  private excuses = 0
  private guards: GuardWatch
  private repositories: RepositoryWatch
  private readonly ownRepositories = new Set<string>()
  private readonly mounted: ReadonlyArray<readonly [path: string, identity: string]>
  private readonly covered: Sentry["mounted"]
  private readonly duty: Duty

  constructor(duty: Duty) {
    this.duty = duty
    const { isLasting, request, site, survey } = duty
    this.guards = watchGuards(survey)
    this.repositories = watchRepositories(site, survey, request, isLasting)
    this.mounted = survey.rules.filter(({ access }) => access !== "write").map(({ path }) => path)
      .filter((path) => survey.access.to(Path.dirname(path)) === "write" && this.isNeeded(path, survey))
      .filter((path) => !entryAt(path)?.isSocket())
      .map((path) => [path, identityOf(path)])
    this.covered = duty.withheld.map((path) => [path, identityOf(path)])
    this.publishScript()
  }

  get isLasting(): boolean {
    return this.duty.isLasting
  }

  /** The part that costs next to nothing. */
  glance(): void {
    if (this.excuses > 0) return
    const swept = this.guards.sweep()
    this.report(swept)
    // If it was the user who made it, they can do so again once the command has ended.
    if (swept[0] !== undefined && this.duty.isLasting) this.duty.listener.onExposure(swept[0])
    // The system drops a mount when its file is replaced or removed from outside.
    const isOther = ([path, identity]: Sentry["mounted"][number]) => identityOf(path) !== identity
    const [lost] = this.mounted.find(isOther) ?? this.covered.find((it) => isOther(it) && entryAt(it[0])) ?? []
    if (lost !== undefined) this.duty.listener.onExposure(lost)
  }

  /** For a command that goes on. */
  async inspect(): Promise<void> {
    this.glance()
    if (this.excuses > 0 || !this.duty.isLasting) return
    const { inOld, swept } = await this.repositories.sweep()
    this.report(swept)
    if (inOld[0] !== undefined) this.duty.listener.onExposure(inOld[0])
    for (const gitFolder of this.repositories.added) this.ownRepositories.add(gitFolder)
    await this.surveyAgain()
  }

  /** Until the returned function is called, changes are somebody else's. */
  async excuse(): Promise<() => Promise<void>> {
    await this.inspect()
    this.excuses++
    return async () => {
      if (this.excuses === 1) await this.acceptChanges()
      this.excuses--
      this.glance()
    }
  }

  /** After the command has ended. */
  async finish(): Promise<void> {
    this.excuses = Infinity
    this.report([...this.guards.sweep(), ...(await this.repositories.sweep()).swept])
    // One that appeared in the course of hours may well be the user's.
    if (!this.duty.isLasting) this.repositories.markScratch()
    this.duty.listener.onScript("")
  }

  private async acceptChanges() {
    const { isLasting, request, site, survey } = this.duty
    // Or a command that nobody approved could wait for such a moment to plant a hook.
    if (isLasting && request.clearance.files === "ordinary") this.report((await this.repositories.sweep()).swept)
    const now = await this.surveyAgain()
    if (this.excuses === Infinity) return
    const asMounted = { ...now, access: survey.access, rules: survey.rules }
    this.guards = watchGuards(asMounted)
    // A command that soon ends keeps its own view of the repositories, or its new ones would pass for old.
    if (isLasting) this.repositories = watchRepositories(site, asMounted, request, isLasting)
    this.publishScript()
  }

  private async surveyAgain() {
    const { isLasting, listener, request, site, survey } = this.duty
    const isUnasked = request.clearance.files === "ordinary"
    const spares = (gitFolder: string) => !isUnasked || !isLasting || this.ownRepositories.has(gitFolder)
    const now = await surveyFor(site, { ...request, spares })
    const exposed = now.rules.find(({ access, path }) => {
      const had = survey.access.to(path)
      const isOpen = entryAt(path)?.isSocket() ? had !== "hide" && isReachable(path, survey) : had === "write"
      return access !== "write" && isOpen && this.isNeeded(path, now)
    })
    if (exposed) listener.onExposure(exposed.path)
    return now
  }

  /** An approved command may go on in a git folder, where each change to hooks and settings is checked instead. */
  private isNeeded(path: string, { found }: Survey) {
    return this.duty.request.clearance.files === "ordinary" || !isWithinAny(path, found.gitFolders)
  }

  private report(swept: ReadonlyArray<string>) {
    if (swept.length > 0) this.duty.listener.onSweep(swept)
  }

  private publishScript() {
    this.duty.listener.onScript(`${this.guards.script}\n${this.repositories.script()}`)
  }
}

/** The number of a removed file's inode is soon given to another. */
const identityOf = (path: string) => {
  const stats = entryAt(path)
  return `${stats?.ino} ${stats?.birthtimeMs}`
}

/** Of the host's `/tmp`, a command sees only the folders that something else of its lies in. */
const isReachable = (socket: string, { rules }: Survey) => {
  const top = /^\/(tmp|run)\/[^/]+/.exec(socket)?.[0]
  return top === undefined || rules.some((rule) => rule.access !== "hide" && isWithinAny(rule.path, [top]))
}
