/** Resolves to nothing if `promise` has not settled in time. Many of Playwright's calls have no limit of their own. */
export const within = <A>(ms: number, promise: Promise<A>): Promise<A | undefined> =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, undefined)
    void promise.then(resolve, reject).finally(() => clearTimeout(timer))
  })
