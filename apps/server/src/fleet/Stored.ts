/** How a request reaches the database, and the one answer that it gets when that fails. */
import { type Environment, InfrastructureError } from "@mortise/core"
import { Database, type Fault } from "@mortise/fleet"
import { AllowedRepositories } from "@mortise/fleet/team"
import { type Problem, problem } from "@mortise/remote"
import { Context, Effect, Fiber } from "effect"

type Served<A, R> = Effect.Effect<A, Problem, Exclude<R, Database>>

export class Stored extends Context.Service<Stored, {
  /** It has the keys of the S3 store, if the fleet uses one. */
  readonly env: Environment
  /** For statements. */
  readonly run: <A, R>(effect: Effect.Effect<A, Problem | Fault | InfrastructureError, R>) => Served<A, R>
  /** For the one that every request begins with. A database that is frozen or cut off gives no error, only silence. */
  readonly probe: <A>(effect: Effect.Effect<A, Fault | InfrastructureError, Database>) => Effect.Effect<A, Problem>
  /** For what waits for a worker. */
  readonly wait: <A, R>(effect: Effect.Effect<A, Problem | InfrastructureError, R>) => Served<A, R>
}>()("@mortise/server/Stored") {}

/** Its address and its own words are for whoever runs the server, since a stranger may be asking. */
const DOWN = problem("no_database", "The fleet's database cannot be used at the moment. Nothing is lost: try again.")
const PROBE_MS = 4000
/** While a fault lasts, it is reported once in this time. */
const REPORT_MS = 60_000

export const makeStored = Effect.fnUntraced(
  function*(repositories: ReadonlyArray<string>, env: Environment, report: (message: string) => void) {
    const database = yield* Database
    const services = Context.make(Database, database).pipe(Context.add(AllowedRepositories, repositories))
    let reportedMs = -Infinity

    const down = (message: string) =>
      Effect.suspend(() => {
        if (Date.now() - reportedMs >= REPORT_MS) {
          reportedMs = Date.now()
          report(message)
        }
        return Effect.fail(DOWN)
      })
    const wait = <A, R>(effect: Effect.Effect<A, Problem | InfrastructureError, R>) =>
      Effect.provideContext(
        Effect.catch(
          effect,
          (error) => error instanceof InfrastructureError ? down(error.message) : Effect.fail(error)
        ),
        services
      ) as Served<A, R>
    const run: Stored["Service"]["run"] = (effect) => wait(database.once(effect))

    // To cancel a statement takes another connection, which would be as silent. So nobody waits for that.
    const probe: Stored["Service"]["probe"] = (effect) =>
      Effect.flatMap(Effect.forkDetach(run(effect)), (fiber) =>
        Effect.timeoutOrElse(Fiber.join(fiber), {
          duration: PROBE_MS,
          orElse: () => {
            fiber.interruptUnsafe()
            return down(`The database at ${database.address.name} has not answered for ${PROBE_MS / 1000} s.`)
          }
        }))

    return Stored.of({ env, run, probe, wait })
  }
)
