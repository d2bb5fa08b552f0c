/** Node's file system errors as typed ones. */
import { InfrastructureError, WorkspaceError } from "@mortise/core"
import { Effect, Predicate } from "effect"

const REASONS: Readonly<Record<string, WorkspaceError["reason"]>> = {
  ENOENT: "NotFound",
  EEXIST: "Exists",
  ENOTDIR: "NotDirectory",
  EISDIR: "IsDirectory",
  ENOTEMPTY: "NotEmpty",
  EACCES: "Denied",
  EPERM: "Denied",
  EROFS: "Denied",
  ELOOP: "NotRegular",
  ENXIO: "NotRegular"
}

export const codeOf = (error: unknown): string => (Predicate.hasProperty(error, "code") ? String(error.code) : "")

/** "ENOSPC: no space left on device", without the call and the path that Node appends. */
export const describeError = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/, \w+( '[^]*)?$/, "")

export const toWorkspaceError = (path: string) => (error: unknown): WorkspaceError => {
  if (error instanceof WorkspaceError) return error
  const reason = REASONS[codeOf(error)]
  return new WorkspaceError(reason ? { reason, path } : { reason: "Io", path, detail: describeError(error) })
}

/** Runs a file operation in Mortise's own state folder, where a failure is the user's to mend. */
export const inHome = <A>(home: string, operation: () => A): Effect.Effect<A, InfrastructureError> =>
  Effect.try({
    try: operation,
    catch: (error) =>
      new InfrastructureError({
        message: `Mortise cannot use its state folder ${home} (${
          describeError(error)
        }). Set MORTISE_HOME to a writable folder.`
      })
  })

/** Gives undefined if the operation finds no such file. */
export const unlessGone = <A>(operation: () => A): A | undefined => {
  try {
    return operation()
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined
    throw error
  }
}
