import { createAgent, loadOptions } from "@mortise/sdk"

const options = await loadOptions({ cwd: "my-project" }, { maxSteps: 50 })
export const agent = await createAgent({ model: "ollama/NAME", ...options })
