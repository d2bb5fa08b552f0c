/** Where a fleet's processes run: all on the loopback, or each in a network namespace of its own. */
import { execFileSync, spawn, spawnSync } from "node:child_process"
import { once } from "node:events"

/**
 * `enter` is the start of a command line that runs the rest there.
 * @typedef {{ address: string, enter: Array<string> }} Host
 */
/** @typedef {{ own: string, add(): Promise<Host> }} Network `own` is where the hosts reach this process. */

/** @type {Host} */
export const HERE = { address: "127.0.0.1", enter: [] }

/** @type {Network} */
export const LOOPBACK = { own: HERE.address, add: async () => HERE }

const SUBNET = "10.77.0"
const INSIDE = "MORTISE_BENCH_NAMESPACE"

/** @param {Host} host @param {string} line @param {string} [input] */
const runOn = ({ enter }, line, input) => {
  const [program = "", ...words] = [...enter, ...line.split(" ")]
  execFileSync(program, words, { input })
}

/**
 * Runs this script again in a new namespace, which has no route to anything, and gives the network there. Each host is
 * joined to it by a veth pair, and goes when this process does. The machine's own network is never touched.
 * @returns {Network}
 */
export const enterNamespaces = () => {
  if (process.env[INSIDE] === undefined) {
    if (spawnSync("unshare", ["--net", "nft", "list", "tables"]).status !== 0) {
      console.log("Not run: it makes network namespaces, and needs root, unshare, nsenter, ip and nft for that.")
      process.exit(1)
    }
    const env = { ...process.env, [INSIDE]: "1" }
    process.exit(spawnSync("unshare", ["--net", ...process.argv], { env, stdio: "inherit" }).status ?? 1)
  }
  const bridge = ["link set lo up", "link add hub type bridge", `addr add ${SUBNET}.1/24 dev hub`, "link set hub up"]
  runOn(HERE, "ip -batch -", bridge.join("\n"))
  let count = 1
  const add = async () => {
    const number = ++count
    const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"], { stdio: ["pipe", "pipe", "inherit"] })
    await once(holder.stdout, "data")
    const host = { address: `${SUBNET}.${number}`, enter: ["nsenter", `--target=${holder.pid}`, "--net"] }
    const outer = [
      `link add to${number} type veth peer name wire netns ${holder.pid}`,
      `link set to${number} master hub up`
    ]
    runOn(HERE, "ip -batch -", outer.join("\n"))
    runOn(host, "ip -batch -", `link set lo up\naddr add ${host.address}/24 dev wire\nlink set wire up`)
    return host
  }
  return { own: `${SUBNET}.1`, add }
}

/**
 * Drops all packets between one host and the others where they arrive, so that no sender gets an error.
 * Gives the function that heals it.
 * @param {Host} one
 * @param {Array<Host>} others
 */
export const partition = (one, others) => {
  const sides = [{ host: one, from: others }, ...others.map((host) => ({ host, from: [one] }))]
  for (const { from, host } of sides) {
    const rule = `ip saddr { ${from.map(({ address }) => address).join(", ")} } drop`
    runOn(host, "nft -f -", `table ip cut {\nchain in {\ntype filter hook input priority 0\n${rule}\n}\n}\n`)
  }
  return () => sides.forEach(({ host }) => runOn(host, "nft delete table ip cut"))
}
