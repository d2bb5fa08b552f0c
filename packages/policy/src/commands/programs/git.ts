/** Git's subcommands, in their reading, adding and destroying forms. */
import { after, type Argument, isKnown } from "../Argument.ts"
import type { Intent } from "../Classification.ts"
import { gitWorkOf } from "./gitWork.ts"
import { type Options, parseOptions, possibleFiles } from "./options.ts"
import { GREP, judgeReader, openEnded, type Reader } from "./readers.ts"
import { type Rule, table, unknown, type Verdict } from "./Verdict.ts"

const HISTORY: Reader = {
  text: "-U? -M? -C? -X? -n -S -G -I -L --grep --author --committer --since --until --after --before",
  files: "-O --contents --ignore-revs-file",
  writes: "--output",
  runs: "--ext-diff"
}

const READERS = table<Reader>({
  "log show diff diff-tree diff-index diff-files whatchanged rev-list range-diff": HISTORY,
  "shortlog cherry show-branch cat-file": { ...HISTORY, text: "" },
  "blame annotate": { ...HISTORY, text: "-L", files: `${HISTORY.files} -S` },
  "status ls-files ls-tree": { operands: "names", text: "-x --exclude", files: "-X --exclude-from" },
  [
    `rev-parse describe merge-base name-rev for-each-ref show-ref count-objects check-ignore check-attr check-ref-format
    var version`
  ]: { operands: "text" },
  grep: { ...GREP, text: "-e -m -A -B -C", runs: "-O --open-files-in-pager" }
})

interface Form {
  readonly valued?: string
  /** Options, or first operands, that lose work. `true` if it always can. */
  readonly destroys?: string | true
  /** The intent of the other forms, `unknown` unless given. */
  readonly otherwise?: (options: Options, first: string) => Intent
}

/** Whether each option is one of those listed, spelt in full. */
const only = (options: Options, list: string) => options.given.every(({ name }) => ` ${list} `.includes(` ${name} `))
const readsIf = (pattern: RegExp) => (_: Options, first: string) => (pattern.test(first) ? "read" : "unknown")

const FILTERS = "--list --contains --no-contains --merged --no-merged --points-at"
const LISTING = `-l ${FILTERS} -i --sort --format --color --no-color --column --no-column --ignore-case`
const listOrCreate = (shows: string, creates: string) => (options: Options): Intent =>
  only(options, `${LISTING} ${shows}`) && (options.operands.length === 0 || options.find(`-l ${FILTERS}`))
    ? "read"
    : only(options, creates)
    ? "safe"
    : "unknown"

const CONFIG_READS = "--get --get-all --get-regexp --get-urlmatch -l --list"

const PATCH_READS = "--check --stat --numstat --summary"

const FORMS = table<Form>({
  add: { otherwise: (options) => (options.find("-e -i -p --edit --interactive --patch") ? "unknown" : "safe") },
  init: {
    valued: "-b",
    otherwise: (options) => (only(options, "-q -b --quiet --initial-branch") ? "safe" : "unknown")
  },
  commit: {
    valued: "-S? -u? -m -F -C -c -t --message --file --author --date --trailer --template",
    destroys: "--amend",
    otherwise: (
      options
    ) => (options.find("-e -c -p --edit --reedit-message --patch --interactive") ? "unknown" : "safe")
  },
  branch: {
    valued: "--sort --format",
    destroys: "-d -D -f -M -C --delete --force",
    otherwise: listOrCreate(
      "-a -r -v --all --remotes --verbose --show-current --abbrev --no-abbrev",
      "-t --track --no-track"
    )
  },
  tag: {
    valued: "-n? -m --message --sort --format",
    destroys: "-d -f --delete --force",
    otherwise: listOrCreate("-n", "-a -m --annotate --message")
  },
  config: {
    valued: "-f --file --type --default",
    otherwise: (options, first) =>
      only(
          options,
          `${CONFIG_READS} -f -z --file --global --local --system --show-origin --show-scope --name-only --bool --type`
        ) &&
        (options.find(CONFIG_READS) || /^(get|list)$/.test(first) ||
          (options.operands.length === 1 && first.includes(".") && !options.operands[0]?.glob))
        ? "read"
        : "unknown"
  },
  checkout: {
    valued: "-b",
    destroys: "-f -B -p --force --patch --ours --theirs",
    otherwise: (options, first) =>
      options.find("-b") && only(options, "-b -q")
        ? "safe"
        : options.operands.length > 1 || /^\.(\/|$)/.test(first)
        ? "destructive"
        : "unknown"
  },
  switch: {
    valued: "-c --create",
    destroys: "-f -C --force --discard-changes",
    otherwise: (options) => (options.find("-c --create") && only(options, "-c -q --create") ? "safe" : "unknown")
  },
  push: {
    destroys: "-f -d --force --force-with-lease --delete --mirror --prune",
    otherwise: (options) => (options.operands.some(({ text }) => /^[+:]/.test(text)) ? "destructive" : "unknown")
  },
  reset: { destroys: "--hard --merge" },
  stash: { destroys: "drop clear", otherwise: readsIf(/^(list|show)$/) },
  remote: { destroys: "remove rm prune", otherwise: readsIf(/^(get-url)?$/) },
  reflog: { valued: "-n", destroys: "expire delete drop", otherwise: readsIf(/^(show|list|exists|HEAD|)$/) },
  worktree: { destroys: "remove prune", otherwise: readsIf(/^list$/) },
  submodule: { destroys: "deinit", otherwise: readsIf(/^(status|summary|)$/) },
  notes: { destroys: "remove prune", otherwise: readsIf(/^(list|show|)$/) },
  "symbolic-ref": {
    otherwise: (options) => (options.operands.length === 1 && only(options, "-q --short --quiet") ? "read" : "unknown")
  },
  "hash-object": { otherwise: (options) => (only(options, "--stdin --no-filters") ? "read" : "unknown") },
  apply: {
    otherwise: (options) =>
      options.find(PATCH_READS) && only(options, `${PATCH_READS} -R -v --reverse --verbose --cached`)
        ? "read"
        : "unknown"
  },
  clean: {
    valued: "-e --exclude",
    otherwise: (
      options
    ) => (options.find("-n --dry-run") && only(options, "-n -d -f -x -X --dry-run") ? "read" : "destructive")
  },
  "rm restore rebase filter-branch filter-repo prune gc update-ref": { destroys: true }
})

const REASONS = {
  read: "only reads",
  safe: "only adds",
  unknown: "may change the repository",
  destructive: "can lose work"
}
const HARMLESS_GLOBALS = "-C -c -P -v --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects --version"
const HARMLESS_SETTING = /^(color\.[\w.]+=\w+|core\.quotepath=\w+|core\.pager=(cat)?|user\.(name|email)=[^\0]*)$/i
/** Options by which a remote operation starts a command of the caller's choice. */
const LAUNCHES = "--upload-pack --receive-pack --exec --config --template"

export const git: Rule = (name, args) => {
  const globals = parseOptions(args, "-C -c --git-dir --work-tree --namespace --config-env", true)
  const [subcommand, ...rest] = globals.operands
  const verdict = judgeSubcommand(subcommand?.text ?? "version", rest)
  const folders = globals.values("-C")
  const isPlain = only(globals, HARMLESS_GLOBALS) && !globals.isOpen && !subcommand?.glob &&
    globals.values("-c").every(({ text }) => HARMLESS_SETTING.test(text))
  if (!isPlain && verdict.intent !== "destructive") {
    return { ...unknown(`the options of ${name} can make it run other programs`), writesGit: verdict.writesGit }
  }
  return {
    ...verdict,
    isPlain: isPlain && verdict.isPlain === true,
    folders,
    // In `HEAD:.env` and `-L1,9:.env`, the path follows the colon.
    files: (verdict.files ?? []).flatMap((
      it
    ) => (it.text.includes(":") ? [it, after(it, it.text.lastIndexOf(":") + 1)] : [it]))
      .concat(rest.flatMap((it) => (/^-L.*:/.test(it.text) ? [after(it, it.text.lastIndexOf(":") + 1)] : []))),
    prefixLength: isPlain && subcommand && verdict.prefixLength
      ? args.length - rest.length + verdict.prefixLength
      : undefined
  }
}

const judgeSubcommand = (subcommand: string, args: ReadonlyArray<Argument>): Verdict => {
  const name = `git ${subcommand}`
  const reader = READERS.get(subcommand)
  if (reader) {
    const verdict = judgeReader(name, args, reader)
    const lines = args.filter((it, index) => args[index - 1]?.text === "-L" && it.text.includes(":"))
    return { ...verdict, files: [...verdict.files ?? [], ...lines], isPlain: verdict.intent === "read" }
  }
  const form = FORMS.get(subcommand)
  const options = parseOptions(args, form?.valued)
  const first = options.operands[0]?.text ?? ""
  const destroys = form?.destroys === true || options.find(form?.destroys) !== undefined ||
    (!first.startsWith("-") && form?.destroys?.split(" ").includes(first)) ||
    (subcommand === "checkout" && args.some(({ text }) => text === "--"))
  // After an option, a word such as `list` may be that option's value: `git stash -m list`.
  const verb = first === "" || args[0]?.text === first || subcommand === "config" ? first : `- ${first}`
  const intent = destroys ? "destructive" : form?.otherwise?.(options, verb) ?? "unknown"
  const files = form?.otherwise
    ? [...options.operands, ...options.values("-F -f -t --file --template --pathspec-from-file")]
    : possibleFiles(args)
  if (intent === "read" || intent === "safe") {
    if (options.isOpen && subcommand !== "add") return { ...openEnded(name), files, writesGit: {} }
    if (options.find("--output --ext-diff --help")) return unknown(`${name} does more than read with these options`)
  }
  // An approval of `git stash pop` must not cover `git stash drop`.
  const hasVerb = /^(stash|remote|reflog|worktree|submodule|notes|bisect|config)$/.test(subcommand) && first !== ""
  const launches = options.find(LAUNCHES) ?? /^(foreach|run)$/.test(first)
  // What these write, and where, is all in the words that follow.
  const placesFiles = /^(apply|am|(worktree|submodule) (add|move))$/.test(
    hasVerb ? `${subcommand} ${first}` : subcommand
  )
  const work = intent === "read" ? undefined : gitWorkOf(subcommand, args)
  return {
    intent,
    isPlain: intent === "read" || (work !== undefined && !launches),
    writesGit: intent === "read" ? undefined : work ?? {},
    reason: `${name} ${REASONS[intent as keyof typeof REASONS]}`,
    files,
    prefixLength: launches || placesFiles || !args.slice(0, 1).every(isKnown)
      ? undefined
      : hasVerb
      ? args.findIndex(({ text }) => text === first) + 2
      : 1,
    ...(subcommand === "commit" && intent === "safe" ? { purpose: "commit", reason: `${name} makes a commit` } : {}),
    ...(work?.files && intent === "safe" ? { purpose: "checkout", reason: `${name} checks out other files` } : {})
  }
}
