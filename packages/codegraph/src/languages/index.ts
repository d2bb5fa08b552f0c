import { go } from "./go/index.ts"
import type { Language } from "./Language.ts"
import { python } from "./python/index.ts"
import { javascript, tsx, typescript } from "./typescript/index.ts"

export const LANGUAGES: ReadonlyArray<Language> = [typescript, tsx, javascript, python, go]
