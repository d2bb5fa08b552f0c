/** A rolldown plugin that writes the licence of every other party's package that a bundle holds. */
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"

const PACKAGE = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/

/** @param {string} preface */
export const notices = (preface, fileName = "THIRD-PARTY-NOTICES.txt") => ({
  name: "notices",
  /**
   * @this {{ emitFile(file: { type: "asset", fileName: string, source: string }): void }}
   * @param {unknown} _options
   * @param {Record<string, { moduleIds?: Array<string> }>} bundle
   */
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds)
    const folders = new Set(modules.flatMap((id) => PACKAGE.exec(id)?.[0] ?? []))
    const entries = new Set([...folders].map(describe).toSorted())
    const source = [preface, ...entries].join(`\n\n${"-".repeat(80)}\n\n`)
    this.emitFile({ type: "asset", fileName, source: `${source}\n` })
  }
})

/** @param {string} folder */
const describe = (folder) => {
  const { author, license, name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file)).toSorted()
    .map((file) => readFileSync(join(folder, file), "utf8").trim())
  if (texts.length === 0 && license === undefined) throw new Error(`${name} names no licence, so it cannot be bundled.`)
  const credit = `Its package holds no licence text${
    author ? `, and names ${author.name ?? author} as its author` : ""
  }.`
  return [`${name} ${version}${license ? ` (${license})` : ""}`, ...texts.length > 0 ? texts : [credit]].join("\n\n")
}
