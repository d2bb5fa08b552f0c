/** Names of commits and branches. What a model wrote reaches other commands only as an id or a checked name. */
import { clip } from "@mortise/core"
import { Effect } from "effect"
import { refuse } from "./output.ts"
import type { Repository } from "./repository.ts"

const quote = (name: string) => JSON.stringify(clip(name, 200))

const isPlain = (name: string) => name !== "" && name.length <= 1000 && !/^-|\p{Cc}/u.test(name)

const lookUp = (repository: Repository, name: string) =>
  Effect.map(
    repository.read(["rev-parse", "--verify", "--quiet", name], { answer: 1, hint: "The ref names no commit." }),
    ({ code, text }) => (code === 0 && /^[0-9a-f]+\n$/.test(text) ? text.trim() : undefined)
  )

/** Only commits: a blob or a tree has no path, so nobody could tell whether it is secret or outside the root. */
export const resolveCommit = Effect.fnUntraced(function*(repository: Repository, ref: string) {
  if (!isPlain(ref)) return yield* refuse(`${quote(ref)} is not a ref. Give a commit, branch or tag, and no options.`)
  // A search by message would take the suffix for a part of its pattern.
  const name = ref.startsWith(":/") ? yield* lookUp(repository, ref) : ref
  const commit = name && (yield* lookUp(repository, `${name}^{commit}`))
  if (commit) return commit
  return yield* refuse(
    `${quote(ref)} names no commit. ${
      repository.head === undefined
        ? "This branch has no commits yet."
        : "Find one with git_log or git_branch. For a file, give a commit and a path."
    }`
  )
})

/** What HEAD holds, which before the first commit is the empty tree. */
export const headOrEmpty = ({ head, read }: Repository) =>
  head === undefined
    ? Effect.map(read(["hash-object", "-t", "tree", "/dev/null"]), ({ text }) => text.trim())
    : Effect.succeed(head)

export const checkBranchName = Effect.fnUntraced(function*({ read }: Repository, name: string | undefined) {
  if (name === undefined) return yield* refuse("This action needs the name of a branch.")
  const valid = isPlain(name) && !/^(HEAD$|@$|refs\/)/.test(name) &&
    (yield* read(["check-ref-format", `refs/heads/${name}`], { answer: 1 })).code === 0
  if (valid) return name
  return yield* refuse(`${quote(name)} cannot name a branch. Use a name like fix/login, with no "-" or "refs/" first.`)
})

export const branchTip = (repository: Repository, name: string) => lookUp(repository, `refs/heads/${name}`)

/** How many commits would be out of reach if a HEAD at this commit went away. */
export const countStranded = ({ read }: Repository, commit: string) =>
  Effect.map(
    read(["rev-list", "--count", commit, "--not", "--branches", "--tags", "--remotes", "--"]),
    ({ text }) => Number(text)
  )
