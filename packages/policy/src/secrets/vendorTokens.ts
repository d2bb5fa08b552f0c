/** The tokens of well-known services, by secretlint's rules. These load with the first word that could be one. */
import { createRequire } from "node:module"
import type { Find } from "./Find.ts"

/** As much of secretlint's interface as its rules for tokens use. Its own runner is asynchronous, and for files. */
interface Rule {
  readonly meta: { readonly id: string }
  create(context: object, options: object): { file(source: { content: string; filePath: string; ext: string }): void }
}

/** Those look at more than a word, and most report more than the secret. */
const LEFT_OUT = /-(aws|gcp|basicauth|privatekey|database-connection-string|filter-comments)$/

const load = () => {
  const library = createRequire(import.meta.url)("@secretlint/secretlint-rule-preset-recommend")
  let finds: Array<Find> = []
  const rules = (library as { rules: ReadonlyArray<Rule> }).rules.filter(({ meta }) => !LEFT_OUT.test(meta.id))
    .map((rule) => {
      const name = `${rule.meta.id.replace(/.*-rule-/, "")}-token`
      const report = ({ range: [start, end] }: { range: readonly [number, number] }) => finds.push({ start, end, name })
      return rule.create({ createTranslator: () => () => "", report }, {})
    })
  return (content: string) => {
    finds = []
    for (const rule of rules) rule.file({ content, filePath: "", ext: "" })
    return finds
  }
}

let check: ReturnType<typeof load> | undefined

export const findVendorTokens = (text: string): Array<Find> => {
  check ??= load()
  return check(text)
}
