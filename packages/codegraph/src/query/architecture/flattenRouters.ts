/** Routers as a graph of mounts, and the full paths that it gives. */
import type { Endpoint, Middleware, Place } from "./model.ts"
import type { Router } from "./Value.ts"

/** Routers that are each mounted twice on the last give twice the paths at every level. */
const MAX_VISITS = 50_000

const joinUrl = (prefix: string, path: string) =>
  path === "" ? prefix : `${prefix.replace(/\/$/, "")}/${path.replace(/^\//, "")}`

/** In these, the route "/" under "/a" is "/a" itself. */
const LENIENT = /^(Express|Fastify|NestJS)$/

export const flattenRouters = (routers: ReadonlyArray<Router>) => {
  const endpoints = new Map<string, Endpoint>()
  const middleware = new Map<string, Middleware>()
  let visits = 0

  const visit = (router: Router, base: string, mounted: boolean, above: ReadonlyArray<Router>) => {
    if (above.includes(router) || ++visits > MAX_VISITS) return
    const { framework } = router
    const full = (path = "") => {
      const joined = joinUrl(base, path)
      return (LENIENT.test(framework) ? joined.replace(/\/$/, "") : joined) || "/"
    }
    for (const route of router.routes) {
      const endpoint = { ...route, path: full(route.path), framework, mounted }
      endpoints.set(JSON.stringify(endpoint), endpoint)
    }
    for (const each of router.middleware) {
      const entry = { ...each, path: full(each.path), framework, mounted }
      middleware.set(JSON.stringify(entry), entry)
    }
    for (const { prefix, replaces, router: inner } of router.mounts) {
      visit(inner, joinUrl(joinUrl(base, prefix), replaces ? "" : inner.prefix), mounted, [...above, router])
    }
  }

  const held = new Set(
    routers.flatMap((router) => router.mounts.map((mount) => mount.router).filter((each) => each !== router))
  )
  for (const router of routers) {
    if (!held.has(router) && !router.supposedFor?.wired) {
      visit(router, joinUrl("", router.prefix), router.isApplication, [])
    }
  }
  return { endpoints: withoutEchoes([...endpoints.values()]), middleware: withoutEchoes([...middleware.values()]) }
}

/** Code that was traced both from an application and by itself counts once, with its full path. */
const withoutEchoes = <A extends Place & { readonly mounted: boolean }>(all: ReadonlyArray<A>): Array<A> => {
  const keyOf = ({ file, line }: Place) => `${file}:${line}`
  const mounted = new Set(all.filter((each) => each.mounted).map(keyOf))
  return all.filter((each) => each.mounted || !mounted.has(keyOf(each)))
}
