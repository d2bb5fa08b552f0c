import { type Framework, type Mark, VERBS } from "../Framework.ts"
import type { Router } from "../Router.ts"
import { type Argument, flatten, labelOf, option, textOf } from "../Value.ts"

const own = (marks: ReadonlyArray<Mark>, name: RegExp) =>
  marks.filter((mark) => mark.origin.startsWith("@nestjs/common") && name.test(mark.name))

const pathsOf = (given: Argument | undefined) => {
  const paths = flatten(given?.value?.is === "object" ? option(given, "path") : given).map(textOf)
  return paths.length > 0 ? paths : [""]
}

const USES = /^Use(Guards|Interceptors|Pipes|Filters)$/

const sharedStart = (a: string, b: string) => a.split("").findIndex((letter, index) => letter !== b[index])

/** Where each application was made. In a repository of several, a controller belongs to the nearest. */
const homes = new WeakMap<Router, string>()

export const nest: Framework = {
  name: "NestJS",
  mention: /["']@nestjs\/(common|core)["']/,
  types: /^@nestjs\/.*\.(INestApplication|Nest\w+Application|MiddlewareConsumer)$/,

  create(name, { place }, tracer) {
    if (name !== "@nestjs/core.NestFactory.create") return undefined
    const application = tracer.router("NestJS", true)
    homes.set(application, place.file)
    return application
  },

  method(router, name, { args, place }, tracer) {
    if (name === "setGlobalPrefix") router.prefix = textOf(args[0])
    else if (/^use(Global\w+)?$/.test(name)) {
      router.middleware.push(...args.map((each) => ({ ...place, name: labelOf(each) })))
    } else if (name === "apply") {
      // Its paths come later in the chain.
      const applied = tracer.router("NestJS", true)
      applied.middleware.push(...args.map((each) => ({ ...place, name: labelOf(each) })))
      return applied
    } else if (name === "forRoutes") {
      const targets = args.map((each) => labelOf(option(each, "path") ?? each)).join(", ")
      router.middleware.push(
        ...router.middleware.splice(0).map((each) => ({ ...each, name: `${each.name} for ${targets}` }))
      )
    }
    return name === "exclude" ? router : undefined
  },

  finish(tracer) {
    const applications = tracer.routers.filter((router) => homes.has(router))
    for (const { file, marks, members, name } of tracer.classes()) {
      const nearness = (router: Router) => sharedStart(file, homes.get(router) ?? "") >>> 0
      const application = applications.toSorted((a, b) => nearness(b) - nearness(a))[0] ?? tracer.router("NestJS", true)
      for (const provider of own(marks, /^Module$/).flatMap(({ args }) => flatten(option(args[0], "providers")))) {
        if (!/^APP_(GUARD|INTERCEPTOR|PIPE|FILTER)$/.test(labelOf(option(provider, "provide")))) continue
        const used = labelOf(option(provider, "useClass") ?? option(provider, "provide"))
        application.middleware.push({ file, line: provider.node.line, name: used })
      }
      const [controller] = own(marks, /^Controller$/)
      if (!controller) continue
      const router = tracer.router("NestJS")
      for (const prefix of pathsOf(controller.args[0])) application.mounts.push({ router, prefix })
      for (const { args, place } of own(marks, USES)) {
        router.middleware.push(...args.map((each) => ({ ...place, name: labelOf(each) })))
      }
      for (const member of members) {
        const before = own(member.marks, USES).flatMap(({ args }) => args.map(labelOf))
        const handler = [...before, `${name}.${member.name}`].join(" > ")
        for (const { args, name: verb, place } of [...own(member.marks, VERBS), ...own(member.marks, /^(All|Sse)$/)]) {
          const method = verb === "All" ? "ANY" : verb === "Sse" ? "GET" : verb.toUpperCase()
          router.routes.push(...pathsOf(args[0]).map((path) => ({ ...place, method, path, handler })))
        }
      }
    }
  }
}
