/** Every refusal has one shape: a code for programs, and a message that names the cause and the next step. */
import { Schema } from "effect"
import * as HttpApiSchema from "effect/http-api/HttpApiSchema"

const CODES = {
  400: { invalid: "The request is malformed, or a value in it is out of range." },
  401: { unauthorized: "The bearer token is missing, wrong, expired or revoked." },
  403: {
    foreign_host: "The Host header names another server.",
    foreign_origin: "The request comes from another site's page.",
    forbidden_path: "The file is outside the project, or may hold secrets.",
    forbidden: "In a fleet, the user's role or share does not allow it.",
    forbidden_repository: "In a fleet, members may not name that repository."
  },
  404: { not_found: "There is no such route, session, pending request, job, symbol or file." },
  405: { wrong_method: "The path takes other methods, which the Allow header lists." },
  409: {
    busy: "The session is at work.",
    in_use: "Another process holds the session.",
    jobs_running: "The session has background jobs.",
    changed: "The conversation has changed since the client saw it.",
    interrupted: "The work was interrupted before it had a result.",
    nothing_to_undo: "The session has no turn left to take back.",
    nothing_to_redo: "Nothing has been undone since the last prompt.",
    nothing_to_resume: "The session has no run that a crash cut off.",
    nothing_to_retry: "The session's last run neither failed nor was interrupted.",
    conflict: "The file is not as the request expects it, and was left as it is. Or the user exists already.",
    no_model: "No model can be used.",
    ambiguous: "Several symbols fit.",
    unreadable: "The session, the file or the repository cannot be read as such."
  },
  413: { too_large: "The body, an image in it, or the file asked for is over its limit." },
  415: { not_json: "The body is not declared as application/json." },
  429: {
    rate_limited: "Too many requests came in too short a time.",
    too_many_sessions: "The limit of sessions is reached, and none is idle.",
    too_many_streams: "The limit of event streams is reached."
  },
  500: { internal: "The server's storage or set-up failed, or it has a bug." },
  503: {
    stopping: "The server is shutting down.",
    no_worker: "No worker of the fleet has taken the session.",
    no_database: "The fleet's server cannot use its database.",
    unavailable: "The session's worker cannot use its repository, or the fleet's store."
  }
} as const

type Status = keyof typeof CODES
type CodeOf<S extends Status> = S extends Status ? keyof (typeof CODES)[S] & string : never
export type Code = CodeOf<Status>

export interface Problem<C extends Code = Code> {
  readonly error: C
  readonly message: string
}

export const problem = <C extends Code>(error: C, message: string): Problem<C> => ({ error, message })

const STATUSES = Object.keys(CODES).map(Number) as Array<Status>

export const statusOf = ({ error }: Problem): number => STATUSES.find((status) => error in CODES[status]) ?? 500

/** One schema for each status. */
export const Problems = STATUSES.map((status) =>
  Schema.Struct({ error: Schema.Literals(Object.keys(CODES[status]) as Array<Code>), message: Schema.String }).annotate(
    {
      identifier: `Problem${status}`,
      description: Object.entries(CODES[status]).map(([code, meaning]) => `\`${code}\`: ${meaning}`).join(" ")
    }
  ).pipe(HttpApiSchema.status(status))
)
