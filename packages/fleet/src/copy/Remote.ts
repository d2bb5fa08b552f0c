/** The source repository, as git's transport reaches it with the user's own settings, and why that fails. */
import { type Environment, orUndefined } from "@mortise/core"
import { type Git, GitFailed, STALLED } from "./Git.ts"
import { LIKE_A_TOKEN, refusal, RepositoryError } from "./Source.ts"

const SILENCE_MS = 3 * 60_000
const NEUTRAL = "Mortise <mortise@localhost>"

/** These would point git at another repository, or have it write down what it sends. */
const UNWANTED =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|\w*OBJECT_DIRECTOR\w+|(SHALLOW|GRAFT)_FILE|TRACE\w*|CURL_VERBOSE)$/

const MISSING =
  /does not appear to be a git repository|repository.* not found|not a git repository|not exported|could not be found|error: 404/i
const DENIED =
  /authentication failed|could not read (Username|Password)|permission.* denied|access denied|error: 40[13]|host key verification|dubious ownership|certificate/i
const UNREACHABLE =
  /could not resolve|unable to look up|(failed|unable|couldn't) (to )?connect|connection (refused|reset|closed)|timed out|unreachable|error: (5\d\d|429|408)|HTTP (5\d\d|429)|early EOF|hung up|unexpected disconnect|empty reply|recv failure|TLS|SSL/i

const decoded = (text: string) => orUndefined(() => decodeURIComponent(text)) ?? text

/** Git can be given a login only by a helper. This one takes it from variables, which no list of processes shows. */
const HELPER =
  `!f() { test "$1" != get || printf 'username=%s\\npassword=%s\\n' "$MORTISE_GIT_USER" "$MORTISE_GIT_PASSWORD"; }; f`

export class Remote {
  readonly repository: string
  private readonly env: Environment
  private readonly token: string | undefined

  constructor(repository: string, env: Environment, token: string | undefined) {
    this.repository = repository
    this.token = /^https?:/.test(repository) && token?.trim() || undefined
    this.env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !UNWANTED.test(name))),
      LC_ALL: "C",
      GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
      GIT_TERMINAL_PROMPT: "0",
      GIT_ASKPASS: "",
      SSH_ASKPASS_REQUIRE: "never",
      GCM_INTERACTIVE: "never"
    }
  }

  /** Rejects with `GitFailed`, for `explain`. */
  async run(git: Git, words: ReadonlyArray<string>): Promise<string> {
    const { token } = this
    if (token === undefined) return this.runAs(git, words)
    const [first = "", ...rest] = token.split(":").map(decoded)
    if (rest.length > 0) return this.runAs(git, words, first, rest.join(":"))
    try {
      return await this.runAs(git, words, "x-access-token", first)
    } catch (error) {
      if (LIKE_A_TOKEN.test(first) || !(error instanceof GitFailed && DENIED.test(error.said))) throw error
      // Some hosts put the user's name in the URLs that they offer. The user's own helpers then have the password.
      return this.runAs(git, words, first).catch((second: unknown) =>
        Promise.reject(second instanceof GitFailed && DENIED.test(second.said) ? error : second)
      )
    }
  }

  private async runAs(git: Git, words: ReadonlyArray<string>, user?: string, password?: string) {
    const settings = ["core.hooksPath=/dev/null", "core.fsmonitor=", "gc.auto=0", "maintenance.auto=false"]
    const flags = settings.flatMap((each) => ["-c", each])
    if (user !== undefined) {
      // No host that git is redirected to gets the login. With a password the user's helpers are left out, or they
      // would store it.
      const scope = `credential.${new URL(this.repository).origin}`
      if (password === undefined) flags.push(`--config-env=${scope}.username=MORTISE_GIT_USER`)
      else flags.push("-c", "credential.helper=", "-c", `${scope}.helper=${HELPER}`)
    }
    const env = { ...this.env, GIT_DIR: git.folder, MORTISE_GIT_USER: user, MORTISE_GIT_PASSWORD: password }
    try {
      return await git.run([...flags, ...words], { env, silenceMs: SILENCE_MS })
    } catch (error) {
      if (!(error instanceof GitFailed) || user === undefined) throw error
      const encoded = Buffer.from(`${user}:${password}`).toString("base64")
      const secrets = [encoded, password || user, ...LIKE_A_TOKEN.test(user) ? [user] : []].filter(Boolean)
      throw new GitFailed(secrets.reduce((said, secret) => said.replaceAll(secret, "[token]"), error.said))
    }
  }

  fetch(git: Git, refspecs: ReadonlyArray<string>, { withTags }: { readonly withTags: boolean }): Promise<string> {
    const flags = ["--progress", "--update-shallow", "--no-recurse-submodules", ...withTags ? [] : ["--no-tags"]]
    return this.run(git, ["-c", "fetch.unpackLimit=1", "fetch", ...flags, "--", this.repository, ...refspecs])
  }

  /** Any other error is given back as it is. */
  explain(error: unknown): unknown {
    if (!(error instanceof GitFailed)) return error
    const { repository } = this
    const lineWith = (pattern: RegExp) => {
      const line = error.said.split(/[\r\n]/).find((each) => pattern.test(each.replaceAll(repository, "")))
      return line && new GitFailed(line.replace(/unable to access '.*?': /, "")).message
    }
    if (lineWith(MISSING)) return refusal(`There is no repository at ${repository}, or this worker may not see it.`)
    if (lineWith(/could not read (Username|Password)/)) {
      return refusal(`${repository} asks for a login, and this worker has no token for it.`)
    }
    const denial = lineWith(DENIED)
    if (denial) return refusal(`This worker has no access to ${repository} (${denial}).`)
    const fault = error.said === STALLED ? STALLED : lineWith(UNREACHABLE)
    if (fault) return new RepositoryError({ message: `${repository} cannot be reached (${fault}).`, isPassing: true })
    return refusal(`Git failed on ${repository} (${error.message}).`)
  }

  /** "NAME <ADDRESS>", as bytes. A repository on this machine may have one of its own. */
  async identity(git: Git): Promise<string> {
    const cwd = this.repository.startsWith("/") ? this.repository : undefined
    const words = ["-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT"]
    const line = await git.run(words, { cwd, env: this.env }).catch(() => "")
    return /^.+ <.+>/.exec(line)?.[0] ?? NEUTRAL
  }
}
