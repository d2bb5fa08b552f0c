/** What only the terminal interface and the page need, so that the command does not load it at its start. */
export { INIT_COMMAND, initPrompt } from "./init.ts"
export { JOBS_COMMAND, showJobs } from "./jobs.ts"
export { type Listing, type ListingCommand, LISTINGS } from "./listings.ts"
export { makeFileMatcher } from "./mentions/fileMatcher.ts"
