/** Puts masks in place of secrets, and secrets back in place of masks. One secret has one mask for the whole session. */
import { Credentials, Paths, type SecretSource } from "@mortise/core"
import { findEncoded } from "./encoded.ts"
import { type Find, merged } from "./Find.ts"
import { KnownValues } from "./KnownValues.ts"
import { MASK, maskOf } from "./masks.ts"
import { findQuoted } from "./quoted.ts"
import { findShapes } from "./shapes.ts"

export interface MaskOptions {
  readonly evenIfShown?: boolean | undefined
  /** Texts that the user has let the model see. A secret of theirs stays, and counts as shown from then on. */
  readonly open?: ReadonlyArray<string>
}

/** Past this many, as in a log full of session tokens, new secrets share their masks and cannot be put back. */
const MAX_REMEMBERED = 50_000

export class Masker {
  private readonly known = new KnownValues()
  private readonly files = new Set<string>()
  private readonly shown = new Set<string>()
  private readonly masks = new Map<string, string>()
  private readonly counts = new Map<string, number>()

  learn({ kind, name, text }: SecretSource): void {
    if (kind === "secret file") this.files.add(Paths.name(name))
    const credentials = kind === "variable"
      ? credentialsOfVariable(name, text)
      : Credentials.credentialsIn(text, kind === "secret file")
    for (const credential of credentials) this.add(credential)
    for (const { end, name, start } of findShapes(text)) this.addShape(name, text.slice(start, end))
  }

  /** The model has written this text, so it knows the secrets in it. */
  noteShown(text: string): void {
    for (const { end, start } of this.findAll(text)) this.shown.add(text.slice(start, end))
  }

  mask(text: string, { evenIfShown = false, open = [] }: MaskOptions = {}): string {
    const isOpen = ({ end, original, start }: Find) => {
      const secret = text.slice(start, end)
      if (this.shown.has(secret)) return !evenIfShown
      if (!open.some((source) => source.includes(original ?? secret))) return false
      this.shown.add(secret)
      return true
    }
    const pieces: Array<string> = []
    let done = 0
    for (const { end, name, start } of merged(this.findAll(text).filter((find) => !isOpen(find)))) {
      pieces.push(
        text.slice(done, start),
        text.slice(start, end).replace(/[^\r\n]+/g, (line) => this.maskFor(line, name))
      )
      done = end
    }
    return pieces.join("") + text.slice(done)
  }

  unmask(text: string, original: string): string {
    return text.replace(MASK, (mask) => {
      const [secret] = [...this.masks].find(([, given]) => given === mask) ?? []
      return secret !== undefined && original.includes(secret) ? secret : mask
    })
  }

  private findAll(text: string): Array<Find> {
    const shapes = findShapes(text)
    // It may come again without what gave it away.
    for (const { end, name, start } of shapes) this.addShape(name, text.slice(start, end))
    return [
      ...this.known.findIn(text),
      ...shapes,
      ...findQuoted(text, this.files),
      ...findEncoded(text, (plain) => this.known.findIn(plain))
    ]
  }

  private add(credential: Credentials.Credential) {
    // A key's lines are found one by one, and its first and last are no secret.
    if (credential.value.includes("-----BEGIN ")) return
    this.known.add(credential)
    const [, user, password] = /^([ -9;-~]*):([ -~]+)$/.exec(Buffer.from(credential.value, "base64").toString()) ?? []
    // As in an `Authorization: Basic` header, or in Docker's settings.
    if (user !== undefined && password !== undefined) this.addShape(credential.name, password)
  }

  private addShape(name: string, value: string) {
    const isDistinct = Credentials.reachOf("secret", value, true) === "anywhere"
    if (isDistinct && this.masks.size < MAX_REMEMBERED) this.add({ name, value, reach: "anywhere" })
  }

  /** A name comes from the text before its secret, and that may be another secret. */
  private isSecretItself(name: string) {
    return this.known.findIn(name).length > 0 || name.split(/[^a-z\d]/i).some(Credentials.looksRandom)
  }

  private maskFor(secret: string, given: string) {
    const known = this.masks.get(secret)
    if (known !== undefined) return known
    if (this.masks.size >= MAX_REMEMBERED) return maskOf("secret", 0)
    const name = this.isSecretItself(given) ? "secret" : given
    const plain = maskOf(name, 1)
    const count = (this.counts.get(plain) ?? 0) + 1
    this.counts.set(plain, count)
    // A slice would keep the whole text in memory.
    this.masks.set(structuredClone(secret), maskOf(name, count))
    return maskOf(name, count)
  }
}

const credentialsOfVariable = (name: string, value: string): Array<Credentials.Credential> => {
  const inside = Credentials.credentialsIn(value, false)
  if (!Credentials.isSecretName(name) && inside.length > 0) return inside.map((it) => ({ ...it, name }))
  return [...inside, { name, value, reach: Credentials.reachOf(name, value, true) ?? "anywhere" }]
}
