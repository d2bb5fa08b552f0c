/** By V8's major version, since a flag that it does not know prints an error. */
const USUAL_BUDGET: Readonly<Record<string, number>> = { 11: 1_800_000, 12: 13_000_000, 13: 13_000_000 }
const PATIENT_BUDGET = 1_000_000_000

/**
 * V8 optimises a grammar after a few parses, which takes more time than a session's edits will ever give back. One that
 * `load` compiles is optimised only after far more work, as in indexing. The flag is the process's, so it is put back.
 */
export const loadPatiently = async <A>(load: () => Promise<A>): Promise<A> => {
  const usual = USUAL_BUDGET[process.versions.v8.split(".")[0] ?? ""]
  if (usual === undefined) return load()
  const { setFlagsFromString } = process.getBuiltinModule("node:v8")
  setFlagsFromString(`--wasm-tiering-budget=${PATIENT_BUDGET}`)
  try {
    return await load()
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${usual}`)
  }
}
