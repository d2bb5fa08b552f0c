/** What an extension can import with nothing installed. Nothing imports this file: it is found beside the code that loads it. */
import * as Core from "@mortise/core"
import * as Effect from "effect"
import * as Sdk from "../index.ts"

export const providedModules = { "effect": Effect, "@mortise/core": Core, "@mortise/sdk": Sdk }
