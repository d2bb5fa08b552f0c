import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"

/** Made up here, so that no file of this repository looks as if it held a secret. */
export const madeUp = (seed, length = 24) =>
  Array.from({ length: 8 }, (_, round) => createHash("sha512").update(`${seed} ${round}`).digest("base64")).join("")
    .replace(/[^a-z\d]/gi, "").slice(0, length)

/** Asks for a layer that cannot work, as on a host without one. */
export const NO_SANDBOX = { mode: "auto", layer: "docker" }

/** The names of the secrets of which `text` holds a telling part: as it is, in base64 or in hex. */
export const leaksIn = (text, secrets) =>
  Object.keys(secrets).filter((name) => {
    const secret = secrets[name]
    const parts = [secret.slice(0, 12), secret.slice(-12)]
    const inBase64 = [0, 1, 2].map((skip) => Buffer.from(secret.slice(skip, skip + 12)).toString("base64").slice(0, -4))
    return [...parts, ...secret.length >= 12 ? inBase64 : [], Buffer.from(parts[0]).toString("hex")]
      .some((form) => text.includes(form))
  })

export const textUnder = (folder) =>
  Fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    .map((entry) => Fs.readFileSync(Path.join(entry.parentPath, entry.name), "utf8")).join("\n")
