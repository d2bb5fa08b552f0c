/** Looking up names and members while tracing. A module is run when something first asks it for a name. */
import { folderOf } from "../../model/paths.ts"
import { EXPORTS, type Form, ITEMS, VALUES } from "./forms/Form.ts"
import { script } from "./forms/script.ts"
import { DIALECTS, type Modules } from "./Modules.ts"
import { type Argument, type Scope, scopeIn, type Value } from "./Value.ts"

export const makeNames = (modules: Modules, run: (form: Form, scope: Scope) => void, hoist: typeof run) => {
  const loaded = new Map<string, Scope>()
  /** Modules may open one another, and classes may seem to extend themselves. */
  const searching = new Set<Scope>()

  const moduleAt = (unit: string): Value => {
    let top = loaded.get(unit)
    const files = modules.filesOf(unit)
    const isScript = DIALECTS[files[0]?.language.name ?? ""] === script
    if (!top) {
      const scope = scopeIn(unit)
      top = scope
      loaded.set(unit, scope)
      const parts = files.flatMap((file) => {
        const form = modules.formOf(file)
        return form ? [{ form, scope: file.path === unit ? scope : scopeIn(file.path, scope) }] : []
      })
      const node = parts[0]?.form.node
      if (isScript && node) {
        const bind = (into: Scope, name: string, value: Value) =>
          into.names.set(name, () => ({ value, node, file: unit }))
        const [module, exports] = [scopeIn(unit), { is: "object", members: scopeIn(unit), unit } as const]
        bind(module, EXPORTS, exports)
        bind(scope, EXPORTS, exports)
        bind(scope, "module", { is: "object", members: module })
        bind(scope, "__dirname", { is: "text", text: `/${folderOf(unit)}` })
        exports.members.opened.push(() => ({ is: "object", members: { ...scopeIn(unit), opened: scope.opened } }))
      }
      for (const part of parts) hoist(part.form, part.scope)
      for (const part of parts) run(part.form, part.scope)
    }
    if (!isScript) return { is: "object", members: top, unit }
    return memberOf(top.names.get("module")?.().value, EXPORTS, unit)
  }

  const importOf = (specifier: string, importer: string): Value => {
    const unit = modules.resolve(specifier, importer)
    return unit === undefined ? { is: "outside", name: specifier.replace(/^node:/, "") } : moduleAt(unit)
  }

  const within = (scope: Scope, name: string): Argument | undefined => {
    const own = scope.names.get(name)?.()
    if (own || scope.opened.length === 0 || searching.has(scope)) return own
    searching.add(scope)
    try {
      for (const opened of scope.opened) {
        const value = opened()
        const found = value && "members" in value ? within(value.members, name) : undefined
        if (found) return found
      }
      return undefined
    } finally {
      searching.delete(scope)
    }
  }

  const lookUp = (scope: Scope | undefined, name: string): Value => {
    const found = scope && within(scope, name)
    return found ? found.value : scope && lookUp(scope.parent, name)
  }

  const memberOf = (of: Value, name: string, file: string): Value => {
    if (of === undefined) return undefined
    const found = "members" in of ? within(of.members, name) : undefined
    if (found?.value) return found.value
    // A CommonJS module is its own default export.
    if (name === "default") return of
    if (of.is === "outside") return of.name.length > 200 ? of : { is: "outside", name: `${of.name}.${name}` }
    // A class-based view stands for the function that is made of it.
    if (of.is === "class" && name === "as_view") return { is: "method", of, name }
    if (of.is === "class") return lookUp(of.members.parent, `${of.form.name}.${name}`)
    if (of.is !== "object") return { is: "method", of, name }
    const inner = of.unit === undefined ? undefined : modules.submodule(of.unit, name, file)
    if (inner !== undefined) return moduleAt(inner)
    return name === VALUES || name === ITEMS ? { is: "method", of, name } : undefined
  }

  return { importOf, lookUp, memberOf, moduleAt }
}
