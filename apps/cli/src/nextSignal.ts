import { ExitStatus } from "./exit.ts"

/** A signal is how a server or a worker is meant to end, so it is no interruption here. A second one still does not wait. */
export const nextSignal = (): Promise<void> =>
  new Promise<void>((resolve) => {
    let count = 0
    const stop = () => ++count === 1 ? resolve() : process.exit(ExitStatus.interrupted)
    for (const signal of ["SIGINT", "SIGTERM"]) process.removeAllListeners(signal).on(signal, stop)
  })
