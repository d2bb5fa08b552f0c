/** The process that the fleet is compared with. For each list of folders that it is sent, it runs a session in each. */
import { createAgent } from "@mortise/sdk"

const [model = "", baseUrl, home, parallel] = process.argv.slice(2)

/** @param {Array<string>} folders */
const work = async (folders) => {
  for (let cwd = folders.shift(); cwd !== undefined; cwd = folders.shift()) {
    const agent = await createAgent({ model, baseUrl, home, cwd, profile: "auto", sandbox: { mode: "on" } })
    await agent.run("Go.")
    await agent.close()
  }
}

process.on("message", (/** @type {Array<string>} */ folders) => {
  void Promise.all(Array.from({ length: Number(parallel) }, () => work(folders))).then(() => process.send?.("done"))
})
process.send?.("ready")
