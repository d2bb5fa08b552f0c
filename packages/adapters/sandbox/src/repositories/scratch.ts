/**
 * Telling the repositories that tests made from the user's. A suite must be able to remove those of its last run, so each
 * carries a mark, which holds until anybody else commits in it or changes its settings.
 */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { readSmall, stampOf } from "../paths.ts"

const MARK = "mortise-scratch"
const PARTS = ["HEAD", "config", "hooks", "logs/HEAD", "logs/refs/stash", "objects", "refs/heads", "packed-refs"]

const stateOf = (gitFolder: string) => PARTS.map((part) => stampOf(`${gitFolder}/${part}`)).join("\n")

export const isScratch = (gitFolder: string): boolean => {
  const mark = readSmall(`${gitFolder}/${MARK}`)
  return mark !== undefined && mark === stateOf(gitFolder)
}

export const markAsScratch = (gitFolder: string): void => {
  if (isScratch(gitFolder)) return
  orUndefined(() => {
    // Never through a link that was left there.
    Fs.rmSync(`${gitFolder}/${MARK}`, { force: true })
    Fs.writeFileSync(`${gitFolder}/${MARK}`, stateOf(gitFolder), { flag: "wx" })
  })
}
