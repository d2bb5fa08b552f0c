import { confine } from "@mortise/core"
import { Result } from "effect"
import { readlinkSync, realpathSync } from "node:fs"

const readLink = (path) => {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}
const place = { root: realpathSync("."), readLink }
console.log(Result.getOrThrow(confine(place, "src/../new.txt"))) // new.txt

const refused = confine(place, "src/../../new.txt")
if (Result.isFailure(refused)) console.log(refused.failure.reason) // OutsideRoot
