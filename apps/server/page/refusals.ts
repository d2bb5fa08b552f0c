/** Why something could not be done, in words for a person. The server's own messages are written for programs. */
import type { Code } from "@mortise/remote"

/** `unreachable` stands for any answer that is not the server's, and for none. */
export type Reason = Code | "unreachable"

/** What a request throws. Its `message` can be shown as it is. */
export class Refusal extends Error {
  readonly reason: Reason
  /** The whole answer, which may say more. */
  readonly body: Readonly<Record<string, unknown>>
  constructor(reason: Reason, body: Refusal["body"] = {}) {
    super(inWords(reason, typeof body["message"] === "string" ? body["message"] : ""))
    this.reason = reason
    this.body = body
  }
}

export const isRefusal = <R extends Reason>(
  failure: unknown,
  ...reasons: ReadonlyArray<R>
): failure is Refusal & { readonly reason: R } =>
  failure instanceof Refusal && reasons.some((reason) => reason === failure.reason)

/** These end by themselves, so the same request is worth sending again. */
export const PASSING = [
  "unreachable",
  "stopping",
  "no_database",
  "rate_limited",
  "too_many_sessions",
  "too_many_streams"
] as const

const OUT_OF_STEP = "The server did not understand this page. It may have been updated, so reload the page."

const BY_REASON: Partial<Record<Reason, string>> = {
  unreachable: "The server cannot be reached. Check that it is still running.",
  stopping: "The server is shutting down. Try again once it is back.",
  no_database: "The fleet's database is out of reach for the moment. Nothing is lost.",
  unauthorized: "The server no longer accepts this page's token.",
  foreign_host: "The server does not answer to this address. Open the one that it printed when it started.",
  foreign_origin: "The server does not answer to this address. Open the one that it printed when it started.",
  wrong_method: OUT_OF_STEP,
  not_json: OUT_OF_STEP,
  busy: "The session is still at work, so nothing was done.",
  jobs_running: "The session has jobs in the background, so nothing was done.",
  in_use: "The session is open in a terminal or another program. You can go on here once it is closed there.",
  changed: "The session has changed since you looked, so nothing more was done.",
  interrupted: "That was stopped before it had finished.",
  nothing_to_undo: "There is nothing left to undo.",
  nothing_to_redo: "There is nothing to redo.",
  nothing_to_resume: "There is no cut-off turn to go on with.",
  nothing_to_retry: "There is no failed turn to try again.",
  rate_limited: "The server is getting too many requests. Try again in a moment.",
  too_many_sessions: "Too many sessions are open or at work. Close some tabs, or wait for a run to end.",
  too_many_streams: "Too many tabs are following sessions. Close some of them."
}

/** Where one code has several causes, or its message may quote something that is worth keeping. The first fit counts. */
const BY_MESSAGE: ReadonlyArray<readonly [RegExp, string]> = [
  [/^There is no route .*|^In the request's .*|^The request's body .*|^The answer's type .*/s, OUT_OF_STEP],
  [/^The fleet has no (session|batch) .*/s, "This $1 does not exist, or is not shared with you."],
  [/^Each session of a fleet .*/s, "Choose a session first."],
  [
    /^Session \S+ has been deleted\.$|^.* has no session ".*/s,
    "This session does not exist. It may have been deleted."
  ],
  [/^".*" is the start of \d+ sessions' ids.*/s, "That fits several sessions. Choose one from the list."],
  [/^Nothing waits .*/s, "That no longer waits for an answer."],
  [/^No such job .*/s, "That job has already ended."],
  [/^Nothing is kept under "(.*)"\. "mortise .*/s, "Nothing is kept under “$1”. /recover lists what is."],
  [/^No turn that could be undone .*/s, "That turn has already been undone."],
  [/^The body is over the limit of (.*)\.$/, "That is too much to send at once. The limit is $1."],
  [/^No model is configured\..*/s, "No model is configured. Choose one for this session."],
  [/^The server has a bug: (.{0,200})[^]*/, "Something went wrong in the server: $1"]
]

export const inWords = (reason: Reason, message: string): string => {
  const [pattern, words] = BY_MESSAGE.find(([each]) => each.test(message)) ?? []
  return BY_REASON[reason] ?? (pattern && words ? message.replace(pattern, words) : message)
}
