export const normalized = (values: ArrayLike<number>): Float32Array => {
  const vector = Float32Array.from(values)
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0)) || 1
  return vector.map((value) => value / length)
}

/** `fetch` keeps the reason in the cause. */
export const reasonOf = (error: unknown): string =>
  error instanceof Error
    ? (error.cause instanceof Error && reasonOf(error.cause)) || error.message.split("\n", 1).join("")
    : String(error)
