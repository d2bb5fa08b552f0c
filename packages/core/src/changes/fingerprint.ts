import { createHash } from "node:crypto"

/** Identifies content that arrives in chunks. Size and time stamps can stay the same through a change; this cannot. */
export const fingerprinter = () => {
  const hash = createHash("sha256")
  return { push: (chunk: Uint8Array) => void hash.update(chunk), finish: () => hash.digest("hex") }
}

export const fingerprint = (bytes: Uint8Array): string => {
  const hash = fingerprinter()
  hash.push(bytes)
  return hash.finish()
}
