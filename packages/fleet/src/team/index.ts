/** What a fleet's server is made of. */
export { checkVersion } from "../database/migrations.ts"
export { Caller, needRole } from "../users/Caller.ts"
export { authenticate, issueToken, listTokens, revokeToken } from "../users/tokens.ts"
export { addUser, findUser, listUsers, removeUser, setRole } from "../users/users.ts"
export {
  cancelBatch,
  createBatch,
  describeBatch,
  listBatches,
  pushBatch,
  removeBatch,
  removeSession,
  retryBatch,
  setCredentials
} from "./batches.ts"
export { makeFollower } from "./Follower.ts"
export { countInbox, readInbox } from "./inbox.ts"
export { readMetrics } from "./metrics.ts"
export { AllowedRepositories, prefixProblem } from "./repositories.ts"
export {
  ask,
  createSession,
  describeProject,
  filesVersion,
  listSessions,
  operate,
  patchOf,
  publishSession,
  readEvents,
  readStatus
} from "./sessions.ts"
export { reach, readSharing, share } from "./sharing.ts"
