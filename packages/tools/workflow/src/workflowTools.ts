import type { SessionLog, Tool } from "@mortise/core"
import { checkpoint } from "./checkpoint.ts"
import { planEnter, planExit } from "./planMode.ts"
import { question } from "./question.ts"
import { think } from "./think.ts"
import { todoWrite } from "./todoWrite.ts"
import type { User } from "./User.ts"

export const workflowTools: ReadonlyArray<Tool.Tool<SessionLog>> = [think, todoWrite]

/** For the agent that the user talks to, and not for its sub-agents. */
export const leadTools: ReadonlyArray<Tool.Tool<SessionLog | User>> = [question, planEnter, planExit, checkpoint]
