export interface ServerLimits {
  readonly maxBodyBytes: number
  /** Sessions in memory: those that the server holds, and those that a client follows. */
  readonly maxSessions: number
  /** Event streams, over all sessions. */
  readonly maxStreams: number
  /** For clients with the token, and as much again for those without. Five seconds' worth may come at once. */
  readonly requestsPerSecond: number
  /** A session that has had no work and no job for this long is released. */
  readonly idleMs: number
  /** Idle sessions that keep their MCP and language servers running. Past it, the longest idle is released. */
  readonly maxIdleWithServers: number
  /** The size of a file that can be shown. */
  readonly maxSourceBytes: number
}

const MiB = 1024 * 1024

export const LIMITS: ServerLimits = {
  maxBodyBytes: 8 * MiB,
  maxSessions: 256,
  maxStreams: 1024,
  requestsPerSecond: 200,
  idleMs: 30 * 60_000,
  maxIdleWithServers: 4,
  maxSourceBytes: 2 * MiB
}
