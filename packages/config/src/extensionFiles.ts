/** Where extensions lie. Loading them is the sdk's job. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { homeOf, type Place, rootOf } from "./Place.ts"

const SOURCE = /^[^.].*(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/i

const filesIn = (folder: string) =>
  (orUndefined(() => Fs.readdirSync(folder, { withFileTypes: true })) ?? [])
    .filter((entry) => !entry.isDirectory() && SOURCE.test(entry.name))
    .map(({ name }) => Path.join(folder, name))
    .sort(Paths.compare)

/** Absolute, and in the order in which they load. The project's count only once it is trusted. */
export const extensionFiles = (place: Place) => {
  const user = filesIn(Path.join(homeOf(place), "extensions"))
  const project = filesIn(Path.join(rootOf(place), ".mortise", "extensions")).filter((file) => !user.includes(file))
  return { user, project }
}
