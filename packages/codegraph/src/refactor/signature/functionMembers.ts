/** The members of a function or a method. */
import { count } from "../../model/count.ts"
import { placeOf } from "../../query/references/doubts.ts"
import type { Searchable } from "../../query/references/readFiles.ts"
import { readHaving } from "../../query/references/readFiles.ts"
import { ofOverload } from "../../query/references/references.ts"
import type { Findings } from "../../query/references/search.ts"
import { selectSymbols } from "../../query/symbols.ts"
import { placeAt, Refused } from "../Draft.ts"
import { wordPattern } from "../layout.ts"
import type { Call, Declaration, Dialect, Site } from "./Dialect.ts"
import { erased } from "./dialects/java.ts"
import { type Members, siteOf, withAliases } from "./Members.ts"
import { takes } from "./rewriteCall.ts"

export const functionMembers = async (codebase: Searchable, dialect: Dialect, findings: Findings): Promise<Members> => {
  const { name, seed: asked, semantics } = findings
  const { frozen, occurrences, unsure } = await withAliases(codebase, findings)
  const all = occurrences.map((occurrence) => {
    const site = siteOf(occurrence)
    return { occurrence, site, declaration: dialect.declarationAt(site) }
  })
  const own = new Set(
    semantics.hasOverloads ? await codebase.run((view) => ofOverload(view, findings), false) : occurrences
  )
  const declared = all.filter(({ declaration }) => declaration)
  // The index misses some overrides of generic methods, which their written types give away.
  const typesOf = (each: Declaration | undefined) =>
    each?.parameters.map(({ type }) => erased(type).replace(/^[A-Z]\d?\b/, "T")).join()
  const isMarked = (each: Declaration | undefined) =>
    each && (!each.node.get("body") || /@Override\b/.test(each.node.ofType("modifiers")?.text ?? ""))
  const known = declared.filter(({ occurrence }) => own.has(occurrence)).map(({ declaration }) => declaration)
  for (const { declaration, occurrence } of declared) {
    if (known.some((each) => typesOf(each) === typesOf(declaration) && (isMarked(each) || isMarked(declaration)))) {
      own.add(occurrence)
    }
  }
  const family = declared.filter(({ occurrence }) => own.has(occurrence)).flatMap(({ declaration }) =>
    declaration ?? []
  )
  const overloads = declared.filter(({ occurrence }) => !own.has(occurrence)).flatMap(({ declaration }) =>
    declaration ?? []
  )
  const named = declared.find(({ occurrence }) => occurrence.spot === asked.spot)?.declaration ??
    (asked.symbol ? undefined : family[0])
  if (!named) {
    throw new Refused(`${name} is not declared as a function with a parameter list of its own.`, [
      placeAt(siteOf(asked).file, asked.spot.start)
    ])
  }
  // Of an overloaded function, the implementation has the parameters that count.
  const holder = ({ node, site }: Declaration) =>
    site.nodes.find((each) => each !== node && /^(program|module|block|class_body|statement_block)$/.test(each.type))
  const siblings = semantics.hasOverloads
    ? []
    : family.filter((each) =>
      each.site.file.path === named.site.file.path && holder(each) === holder(named) && each.node.get("body")
    )
  const isOverload = /^(function|method)_signature$/.test(named.node.type) ||
    /^@(\w+\.)?overload$/.test(named.site.nodes[2]?.children[0]?.text ?? "")
  const seed = (isOverload && named.site.nodes[2]?.type !== "interface_body" ? siblings.at(-1) : undefined) ?? named

  const types = new Set(
    await codebase.run(
      ({ sql }) =>
        sql.rows<[string]>("SELECT DISTINCT name FROM symbols WHERE kind IN ('class', 'interface', 'type')").flat(),
      false
    )
  )
  const keys = new Set(
    declared.filter(({ occurrence }) => own.has(occurrence)).map(({ occurrence }) => occurrence.symbol?.key)
  )
  const [calls, values]: [Array<Call>, Array<Site>] = [[], []]
  for (const { declaration, occurrence, site } of all) {
    if (declaration || dialect.isHarmless(site)) continue
    const call = dialect.callAt(site, { seed, isType: (each) => types.has(each) })
    if (!call && (own.has(occurrence) || overloads.length === 0)) values.push(site)
    const targets = occurrence.call?.targets.map((key) => keys.has(key)) ?? []
    if (call && (!semantics.hasOverloads || choosesSeed(call, seed, overloads, targets))) calls.push(call)
  }
  if (semantics.hasOverloads) await refuseLambdas(codebase, family)
  if (
    semantics.hasOverloads && asked.member?.shape.outsideBases.length && !findings.usage.overrides(asked.member.slot)
  ) {
    const modifiers = seed.node.ofType("modifiers")
    const isUncalled = calls.length === 0 && / (public|protected) /.test(modifiers?.tokens ?? "") &&
      !modifiers?.has("static")
    const sharesName = overloads.some((each) => each.site.nodes[2] === seed.site.nodes[2] && isMarked(each)) &&
      !modifiers?.has("private")
    if (isUncalled || sharesName) {
      throw new Refused(
        `A base from outside the project may declare ${name} too, and the graph cannot tell the two apart.`,
        [placeAt(seed.site.file, seed.list.start)]
      )
    }
  }
  const isDefault = occurrences.some(({ spot: { nodes } }) =>
    nodes.slice(1, 3).some((each) => each.has("default") && each.type === "export_statement")
  )
  const unseen = isDefault
    ? await usersElsewhere(codebase, findings, new Set(all.map(({ site }) => site.file.path)))
    : []
  return {
    seed,
    family,
    overloads,
    calls,
    values,
    unsure: [...unsure, ...unseen],
    frozen,
    inferred: findings.inferred.filter(({ spot }) => spot.place !== "string").map(placeOf),
    probable: findings.probable.filter(({ spot }) => spot.place === "code").map(placeOf),
    docs: findings.confirmed.filter(({ isDoc }) => isDoc)
  }
}

/** `targets` says of each function that the graph takes a call to mean whether it is of the family. */
export const choosesSeed = (
  call: Call,
  seed: Declaration,
  overloads: ReadonlyArray<Declaration>,
  targets: ReadonlyArray<boolean>
): boolean => {
  if (!takes(seed, call.args.length)) return false
  const rivals = overloads.filter((each) => takes(each, call.args.length))
  if (rivals.length === 0) return true
  if (targets.length > 0 && targets.every((each) => each === targets[0])) return targets[0] === true
  throw new Refused(`The graph cannot tell which of ${count(rivals.length + 1, "overload")} this call means.`, [
    placeAt(call.site.file, call.list.start)
  ])
}

/** Those that use a default export under a name of their own, and never call it. */
const usersElsewhere = async ({ run }: Searchable, { symbols }: Findings, known: ReadonlySet<string>) => {
  const users = await run(
    ({ sql }) =>
      selectSymbols(
        sql,
        "WHERE s.key IN (SELECT user FROM uses WHERE target IN (SELECT value FROM json_each(?)))",
        JSON.stringify([...symbols.keys()])
      ),
    false
  )
  return users.filter(({ symbol }) => !known.has(symbol.file))
    .map(({ symbol }) => ({
      file: symbol.file,
      line: symbol.line,
      column: 1,
      code: symbol.signature,
      reason: "unresolved" as const
    }))
}

/** A lambda implements an interface's one method without naming it. */
const refuseLambdas = async ({ languages, run, source }: Searchable, family: ReadonlyArray<Declaration>) => {
  for (const { node, site } of family) {
    const [body, type] = site.nodes.slice(2)
    const abstract = body?.children.filter((each) => each.type === "method_declaration" && !each.get("body")) ?? []
    const name = type?.get("name")?.text
    if (type?.type !== "interface_declaration" || name === undefined || abstract.length !== 1 || abstract[0] !== node) {
      continue
    }
    const { paths, takers } = await run(({ records, sql }) => ({
      paths: [...records.keys()].filter((path) =>
        languages.of(path)?.semantics.sharedUnit === languages.of(site.file.path)?.semantics.sharedUnit
      ),
      takers: selectSymbols(sql, "WHERE instr(s.signature, ?)", name).map(({ symbol }) => symbol).filter((
        { signature }
      ) => wordPattern(name).test(signature))
    }), false)
    const words = new RegExp(
      `\\b(${
        [name, ...takers.map((each) => each.name)].map((each) => each.replace(/\W/g, "")).join("|")
      })\\b[^;]*?(->|::)|\\b${name}\\b[^;{]*\\{[^}]*\\breturn\\b[^;]*(->|::)`
    )
    for (const { path, source: { text } } of await readHaving(source, paths.map((path) => ({ path })), ["->", "::"])) {
      const found = words.exec(
        text.replace(/\/\*[^]*?\*\/|\/\/.*|"(\\.|[^"\\\n])*"/g, (each) => " ".repeat(each.length))
      )
      if (found) {
        throw new Refused(`A lambda or a method reference may implement ${name}, and would have to change too.`, [
          placeAt({ path, text }, found.index + found[0].length - 2)
        ])
      }
    }
  }
}
