/** A failure that the model can act on. Its message is whole sentences, with the next step. */
export class WebError extends Error {}

export const messageOf = (error: unknown): string =>
  // Connecting to several addresses fails with one error for each, and no message of its own.
  error instanceof AggregateError ? messageOf(error.errors[0]) : error instanceof Error ? error.message : String(error)
