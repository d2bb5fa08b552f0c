export {
  cancelBatch,
  pushBatch,
  retryBatch,
  type RetryOptions,
  setLimits,
  settingsForRetry
} from "./batches/control.ts"
export { batchProblem, createBatch, MAX_REPOSITORIES, type NewBatch, withoutDuplicates } from "./batches/create.ts"
export { replaceCredentials } from "./batches/credentials.ts"
export { readDiff } from "./batches/readDiff.ts"
export { removeBatch, removeSession } from "./batches/remove.ts"
export { isOnDisk, readRepository, type Repository } from "./batches/repository.ts"
export {
  type Batch,
  batchEntries,
  type BatchEntry,
  type BatchSummary,
  isUnfinished,
  listBatches,
  markReported,
  type Outcome,
  readBatch
} from "./batches/status.ts"
export { type Address, parseAddress } from "./database/address.ts"
export { checkStore, chooseStore } from "./database/blobStore.ts"
export { Database, type DatabaseOptions, type Fault } from "./database/Database.ts"
export { readLog } from "./sessions/log.ts"
export { request } from "./sessions/request.ts"
export type { SessionSettings } from "./sessions/rows.ts"
export { checkModel, checkSandbox } from "./worker/checkWorker.ts"
export { makeWorker } from "./worker/makeWorker.ts"
export type { WorkerOptions } from "./worker/Worker.ts"
