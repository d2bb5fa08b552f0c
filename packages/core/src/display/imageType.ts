const SIGNATURES = [
  // oxlint-disable-next-line no-control-regex
  ["image/png", /^\x89PNG\r\n\x1a\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s]
] as const

/** By its first bytes, since a provider refuses an image whose name gives the wrong type. Undefined if it is none. */
export const imageTypeOf = (bytes: Uint8Array): typeof SIGNATURES[number][0] | undefined => {
  const head = String.fromCharCode(...bytes.subarray(0, 12))
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0]
}
