import { classifyCommand } from "@mortise/policy"
import { Effect } from "effect"

const { intent, parts } = await Effect.runPromise(classifyCommand("git status && rm -r build"))
console.log(intent) // destructive
console.log(parts.map((part) => `${part.words[0]}: ${part.intent}`)) // [ 'git: read', 'rm: destructive' ]
