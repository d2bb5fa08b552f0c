import { NEVER_INDEXED, type Source } from "./Source.ts"

/** Files by path. The object is read anew for each query, so changing it changes the project. */
export const memorySource = (files: Readonly<Record<string, string>>): Source => {
  const versions = new Map<string, { readonly text: string; readonly stamp: string }>()
  const keys = new Map<string, string>()
  let count = 0
  return {
    list: (wanted) => ({
      files: Object.entries(files).flatMap(([key, text]) => {
        const path = key.replaceAll("\\", "/").replace(/^\.?\/+/, "")
        if (!wanted(path) || path.split("/").some((name) => NEVER_INDEXED.has(name))) return []
        if (versions.get(path)?.text !== text) versions.set(path, { text, stamp: String(++count) })
        keys.set(path, key)
        return [{ path, size: text.length, stamp: versions.get(path)?.stamp }]
      })
    }),
    read(path) {
      const text = files[keys.get(path) ?? path]
      return text === undefined ? undefined : Buffer.from(text)
    }
  }
}
