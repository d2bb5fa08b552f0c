export const untrustedNote = (keys: ReadonlyArray<string>): string =>
  `These of this folder's settings are not trusted, and so are ignored: ${keys.join(", ")}. ` +
  'Run "mortise trust" to use them.'
