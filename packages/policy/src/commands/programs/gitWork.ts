/** Which files and settings a git subcommand may change, so that it is never stopped half-way by a read-only one. */
import { type GitWork, isInertGitSetting } from "@mortise/core"
import { type Argument, isKnown } from "../Argument.ts"
import { type Options, parseOptions } from "./options.ts"
import { table } from "./Verdict.ts"

interface Call {
  readonly options: Options
  readonly operands: ReadonlyArray<string>
}

interface Subcommand {
  readonly valued?: string
  /** Undefined if this form can run a program or write a file of the caller's choice. */
  readonly work: (call: Call) => GitWork | undefined
}

/** Undefined for a subcommand or a form that may do more than git's own work. */
export const gitWorkOf = (subcommand: string, args: ReadonlyArray<Argument>): GitWork | undefined => {
  const known = SUBCOMMANDS.get(subcommand)
  if (!known) return undefined
  const options = parseOptions(args, known.valued)
  if (options.isOpen && subcommand !== "add") return undefined
  const work = known.work({ options, operands: options.operands.map(({ text }) => (text === "-" ? "@{-1}" : text)) })
  const isSpelledOut = options.operands.every((it) => isKnown(it) && !it.text.startsWith("--"))
  if (!work || isSpelledOut) return work
  return { files: work.files && "unknown", settings: work.settings && true }
}

const NAMES = ["--name-only", "--no-renames", "-z"]
const differing = (...args: ReadonlyArray<string>) => ["diff", ...NAMES, "--ignore-submodules", ...args]
const changedIn = (...revisions: ReadonlyArray<string>) => ["log", ...NAMES, "--format=", "-m", ...revisions]
const listed = (...args: ReadonlyArray<string>) => ["ls-files", "-z", "--full-name", ...args]
const UNCOMMITTED = differing("HEAD")

/** A branch that starts at a remote's gets that for its upstream. */
const tracking = (options: Options, start: string | undefined): GitWork["settings"] => {
  if (options.find("-t --track")) return true
  if (start === undefined || options.find("--no-track")) return undefined
  return { when: ["for-each-ref", `refs/remotes/${start.replace(/^(refs\/)?remotes\//, "")}`] }
}

const switching = ({ operands, options }: Call): GitWork => {
  const [target] = operands
  const forced = options.find("-f -m --force --discard-changes --merge --orphan") ? [UNCOMMITTED] : []
  if (options.find("--orphan")) return { files: [listed(":/")] }
  if (target === undefined) {
    return { files: forced.length > 0 ? forced : undefined, settings: tracking(options, target) }
  }
  const files = [...forced, differing("HEAD", target, "--")]
  if (options.find("-b -B -c -C -t --create --force-create --track")) {
    return { files, settings: tracking(options, target) }
  }
  // Git takes a name that only a remote has for a new branch that follows it.
  return {
    files,
    guesses: target,
    settings: { when: ["for-each-ref", `refs/remotes/*/${target}`], unless: ["for-each-ref", `refs/heads/${target}`] }
  }
}

/** Only git can tell whether the first operand is a commit or a path, and one of the listings fails harmlessly. */
const checkout = (call: Call): GitWork => {
  const [first, ...paths] = call.operands
  if (first === undefined) return switching(call)
  const asPaths = differing("--", ...call.operands)
  if (paths.length > 0) return { files: [asPaths, differing(first, "--", ...paths)] }
  const { files = [], ...rest } = switching(call)
  return { ...rest, files: files === "unknown" ? files : [...files, asPaths] }
}

const REPLAY_VALUED = "-m -F -s -X -x --message --file --strategy --strategy-option --onto --exec"

/** For merge, rebase and their like. A strategy may be any program, and a subtree puts files anywhere. */
const replaying = (files: (call: Call) => GitWork["files"]) => (call: Call): GitWork | undefined => {
  const { options } = call
  const isSubtree = options.values("-X --strategy-option").some(({ text }) =>
    !/^(ours|theirs|ignore-[\w-]+)$/.test(text)
  )
  if (isSubtree || options.values("-s -x --strategy --exec").length > 0) return undefined
  if (options.find("--abort --continue --skip")) return { files: [UNCOMMITTED, changedIn("HEAD...ORIG_HEAD", "--")] }
  const own = files(call)
  return {
    files: own !== "unknown" && options.find("--autostash") ? [...own ?? [], UNCOMMITTED] : own,
    settings: options.find("--set-upstream") ? true : undefined
  }
}

const orUpstream = (operands: ReadonlyArray<string>) => (operands.length > 0 ? operands : ["@{upstream}"])

const stash = ({ operands: [verb = "push", ...rest], options }: Call): GitWork | undefined => {
  if (/^(drop|clear|create|store)$/.test(verb)) return {}
  if (verb === "branch") return { files: "unknown" }
  if (verb === "pop" || verb === "apply") {
    const entry = (rest[0] ?? "0").replace(/^\d+$/, "stash@{$&}")
    return { files: [differing(`${entry}^1`, entry, "--"), changedIn(`${entry}^3`, "--")] }
  }
  const paths = verb === "push" && rest.length > 0 ? rest : [":/"]
  const ignored = options.find("-a --all") ? [] : ["--exclude-standard"]
  const untracked = options.find("-u -a --include-untracked --all") ? [listed("-o", ...ignored, "--", ...paths)] : []
  return { files: [differing("HEAD", "--", ...paths), ...untracked] }
}

const branch = ({ operands, options }: Call): GitWork => {
  if (options.find("-u -m -M -c -C --set-upstream-to --unset-upstream --move --copy")) return { settings: true }
  if (!options.find("-d -D --delete")) return { settings: tracking(options, operands[1]) }
  const upstreams = "--format=%(upstream)"
  return { settings: { when: ["for-each-ref", upstreams, ...operands.map((name) => `refs/heads/${name}`)] } }
}

const config = ({ operands, options }: Call): GitWork | undefined => {
  const [key = ""] = /^(set|unset)$/.test(operands[0] ?? "") ? operands.slice(1) : operands
  const isLocal = options.given.every(({ name }) => /^--(local|add|unset|unset-all|replace-all|bool)$/.test(name))
  return isLocal && isInertGitSetting(key) ? { settings: true } : undefined
}

const SUBCOMMANDS = table<Subcommand>({
  "add init": { work: () => ({}) },
  "commit tag": { valued: "-m -F --message --file", work: () => ({}) },
  switch: { valued: "-c -C --create --force-create --orphan", work: switching },
  checkout: { valued: "-b -B --orphan", work: checkout },
  restore: {
    valued: "-s --source",
    work: ({ operands, options }) => {
      if (options.find("-S --staged") && !options.find("-W --worktree")) return {}
      const [source = { text: "HEAD" }] = options.values("-s --source")
      return { files: /^-|\0/.test(source.text) ? "unknown" : [differing(source.text, "--", ...operands)] }
    }
  },
  reset: {
    work: ({ operands: [target = "HEAD"], options }) =>
      options.find("--hard --merge --keep") ? { files: [differing(target, "--")] } : {}
  },
  merge: {
    valued: REPLAY_VALUED,
    work: replaying(({ operands }) => orUpstream(operands).map((it) => differing(`HEAD...${it}`, "--")))
  },
  rebase: {
    valued: REPLAY_VALUED,
    work: replaying(({ operands, options }) =>
      options.find("--onto --root") ? "unknown" : orUpstream(operands).map((it) => changedIn(`HEAD...${it}`, "--"))
    )
  },
  "cherry-pick revert": {
    valued: "-m -X --mainline --strategy --strategy-option",
    work: replaying(({ operands }) => [changedIn("--no-walk", ...operands, "--")])
  },
  pull: { valued: REPLAY_VALUED, work: replaying(() => "unknown") },
  stash: { valued: "-m --message", work: stash },
  rm: { work: ({ operands, options }) => (options.find("--cached") ? {} : { files: [listed("--", ...operands)] }) },
  clean: {
    valued: "-e --exclude",
    work: ({ operands, options }) => ({
      files: [listed("-o", ...options.find("-x -X") ? [] : ["--exclude-standard"], "--", ...operands)]
    })
  },
  apply: {
    work: ({ operands, options }) => ({
      files: operands.length === 0 || options.find("-p --directory") || operands.includes("@{-1}")
        ? "unknown"
        : [["apply", "--numstat", "-z", "--", ...operands], ["apply", "--numstat", "-z", "-R", "--", ...operands]]
    })
  },
  am: { work: () => ({ files: "unknown" }) },
  bisect: { work: ({ operands: [verb] }) => (verb === "run" ? undefined : { files: "unknown" }) },
  "sparse-checkout": { work: () => ({ files: "unknown", settings: true }) },
  branch: { valued: "-u", work: branch },
  "push fetch": { work: ({ options }) => (options.find("-u --set-upstream") ? { settings: true } : {}) },
  remote: {
    work: ({ operands: [verb = ""] }) => (/^(update|prune|show|set-head)$/.test(verb) ? {} : { settings: true })
  },
  submodule: { work: ({ operands: [verb] }) => (verb === "foreach" ? undefined : { settings: true }) },
  worktree: {
    valued: "-b -B --reason",
    work: ({ operands: [verb, , start], options }) => ({
      settings: verb === "add" ? tracking(options, start) : undefined
    })
  },
  config: { work: config }
})
