/**
 * A session's way out of the sandbox and into it. Each running command has a port of the proxy to itself, which tells
 * whose connection it is. Nothing is opened before the first command that does more than read.
 */
import { type Command, HostGate, InfrastructureError, type Proxy, type Sandbox, type Step } from "@mortise/core"
import { Effect, type Scope } from "effect"
import type { Socket } from "node:net"
import type { Host, HostCommand } from "../host/host.ts"
import type { Loopback } from "../layers/Confiner.ts"
import type { Environment, SandboxOptions } from "../options.ts"
import { registriesOf } from "../packages/registries.ts"
import { hostListOf, isLoopback, literalAddresses, type Target } from "./hosts.ts"
import { makeMirrors } from "./mirrors.ts"
import { openNamespace } from "./Namespace.ts"
import { countMisses, inodesUnder, listenersOf, socketsOf } from "./procNet.ts"
import { failureOf, makeProxy, turnAway } from "./proxy.ts"
import { makePublished } from "./published.ts"
import { makeRoute, Refusal } from "./route.ts"
import { join, listenHere, serve, type Served } from "./sockets.ts"
import { whatStrayed } from "./strays.ts"
import { proxyVariables } from "./variables.ts"
import { Visit } from "./Visit.ts"

export interface Network {
  /** Lets one command use the proxy until the scope closes. */
  attend(command: Command): Effect.Effect<Attendance, InfrastructureError, Scope.Scope>
  readonly servers: Sandbox["Service"]["servers"]
  close(): void
}

export interface Attendance extends Pick<HostCommand, "onStart" | "heldMs"> {
  readonly env: Environment
  /** What was refused, in sentences. Call it once the command has ended. */
  refusals(): string
  /** Where the kernel keeps count: what the command seems to have tried without the proxy. */
  readonly strayed: ((step: Step) => string | undefined) | undefined
}

export interface NetworkOptions {
  readonly options: SandboxOptions
  readonly host: Host
  readonly loopback: Loopback
  readonly upstream: Proxy | undefined
}

interface Door {
  readonly served: Served
  visit: Visit | undefined
}

const WATCH_MS = 500
const ONLY_LISTED = { allowed: false, reason: "sandbox.network is false, so only sandbox.allowedHosts are reached." }

export const makeNetwork = ({ host, loopback, options, upstream }: NetworkOptions): Network => {
  const listed = hostListOf(options.allowedHosts ?? [])
  const registries = registriesOf(options)
  const { closedHosts: closed, resolveHost } = options
  const route = makeRoute({ listed, closed, registries, resolveHost, tunnelTo: upstream?.tunnelTo })
  const doors: Array<Door> = []
  let visitCount = 0

  const reach = (visit: Visit, target: Target, isSecure: boolean) =>
    route(target, isSecure, visit.approve).catch((error: unknown) => {
      if (error instanceof Refusal) visit.noteRefusal(target, error)
      throw error
    })

  const inside = loopback.type === "own" ? openInside(loopback) : undefined

  function openInside({ enter, pid }: Extract<Loopback, { type: "own" }>) {
    const namespace = openNamespace(enter, { LD_LIBRARY_PATH: host.trustedEnv()["LD_LIBRARY_PATH"] })
    const published = makePublished(namespace, pid)
    const local = registries.filter(({ hostname }) => literalAddresses(hostname)?.some(isLoopback))
    const registryAt = ({ hostname, port }: Target) =>
      local.find((it) => it.port === port && literalAddresses(it.hostname)?.includes(hostname))
    const isListed = ({ hostname, port }: Target) => listed.hasAddress(hostname, port)
    const mirrors = makeMirrors({
      namespace,
      addresses: [...listed.loopback, ...local.flatMap(({ hostname }) => literalAddresses(hostname) ?? [])],
      isWanted: (target) =>
        (isListed(target) || registryAt(target) !== undefined) &&
        !published.list().some(({ hostPort }) => hostPort === target.port),
      onConnection(socket, mirrored) {
        const target = isListed(mirrored) ? mirrored : registryAt(mirrored) ?? mirrored
        const visit = visitOf(socket, pid, isListed(mirrored))
        if (!visit) return void socket.destroy()
        reach(visit, target, false).then(
          (remote) => socket.destroyed ? remote.destroy() : join(socket, remote),
          (error: unknown) => error instanceof Refusal ? turnAway(socket, failureOf(target, error)) : socket.destroy()
        )
      }
    })
    return { pid, namespace, published, mirrors }
  }

  /** A mirror serves every command, so the one that holds the other end is looked for, unless any will do. */
  const visitOf = ({ remotePort }: Socket, pid: number, anyWillDo: boolean) => {
    const visits = doors.flatMap(({ visit }) => visit ?? [])
    if (anyWillDo || visits.length <= 1) return visits[0]
    const ends = socketsOf(pid).filter(({ port }) => port === remotePort)
    return visits.find(({ leader }) => {
      const held = leader === undefined ? undefined : inodesUnder(leader)
      return ends.some(({ inode }) => held?.has(inode))
    })
  }

  const isOurs = (port: number) => doors.some(({ served }) => served.port === port) || inside?.mirrors.has(port)
  const isServedHere = (port: number) => listenersOf("self").some((it) => it.port === port)

  /** A client may bring even `localhost` to the proxy. Its own servers come first, and a closed port is no refusal. */
  const open = async (visit: Visit, target: Target, isSecure: boolean) => {
    const addresses = literalAddresses(target.hostname)
    if (inside && addresses?.every(isLoopback) && !inside.mirrors.has(target.port)) {
      const own = isOurs(target.port)
        ? undefined
        : await inside.namespace.connect(addresses, target.port).catch(() => {})
      if (own) return own
      if (!isServedHere(target.port)) throw new Error("nothing listens there")
    }
    return reach(visit, target, isSecure)
  }

  const takeDoor = async (visit: Visit) => {
    const free = doors.find((door) => !door.visit)
    if (free) return Object.assign(free, { visit })
    const server = await (inside?.namespace.listen("127.0.0.1", 0) ?? listenHere("127.0.0.1", 0))
    const accept = makeProxy(async (target, isSecure) => {
      if (!door.visit) throw new Refusal("The command has ended.")
      return open(door.visit, target, isSecure)
    })
    const door: Door = { served: serve(server, accept), visit }
    doors.push(door)
    return door
  }

  const sync = async () => {
    await inside?.published.sync({ isUrgent: false })
    await inside?.mirrors.sync()
  }

  const attend = Effect.fnUntraced(function*(command: Command) {
    const [gate, run] = [yield* HostGate, Effect.runPromiseWith(yield* Effect.context())]
    const visit = new Visit({
      ask: async (request, signal) => (options.network === false ? ONLY_LISTED : run(gate(request), { signal })),
      onNews: command.onNews
    })
    const door = yield* Effect.acquireRelease(
      Effect.tryPromise({ try: () => takeDoor(visit), catch: cannotListen }),
      (taken: Door) =>
        Effect.sync(() => {
          visit.end()
          taken.visit = undefined
          taken.served.hangUp()
          inside?.published.remove(visit)
        })
    )
    if (inside) yield* Effect.promise(() => inside.mirrors.sync())
    if (inside && command.onNews) {
      inside.published.add(visit)
      yield* Effect.acquireRelease(
        Effect.sync(() => setInterval(() => void sync(), WATCH_MS).unref()),
        (timer) => Effect.sync(() => clearInterval(timer))
      )
    }
    const misses = inside && countMisses(inside.pid)
    const [number, beganAlone] = [++visitCount, doors.filter((it) => it.visit).length === 1]
    return {
      env: proxyVariables(door.served.port, options.env, command.env),
      onStart: (pid) => void (visit.leader = pid),
      heldMs: () => visit.heldMs(),
      refusals: () => visit.end(),
      strayed: inside && misses && ((step) =>
        whatStrayed(step, {
          misses,
          wasAlone: beganAlone && visitCount === number,
          isOutOfReach: (port) =>
            isServedHere(port) && !listenersOf(inside.pid).some((it) => it.port === port) &&
            !inside.published.list().some(({ hostPort }) => hostPort === port)
        }))
    } satisfies Attendance
  })

  return {
    attend,
    servers: inside && {
      list: Effect.promise(() => inside.published.sync({ isUrgent: true }).then(() => inside.published.list())),
      connect: (wanted) =>
        Effect.promise(async () => {
          const port = inside.published.list().find(({ hostPort }) => hostPort === wanted)?.port ?? wanted
          return isOurs(port) ? undefined : inside.published.connect(port).catch(() => undefined)
        })
    },
    close() {
      doors.forEach(({ served }) => served.close())
      inside?.mirrors.close()
      inside?.namespace.close()
    }
  }
}

const cannotListen = (error: unknown) =>
  new InfrastructureError({
    message: `The sandbox's proxy could not be started (${error instanceof Error ? error.message : String(error)}).`
  })
