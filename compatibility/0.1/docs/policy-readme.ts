import { classifyCommand } from "@mortise/policy"
import { Effect } from "effect"

const { intent, reason } = await Effect.runPromise(classifyCommand("git status && rm -r build"))
console.log(intent, reason)
