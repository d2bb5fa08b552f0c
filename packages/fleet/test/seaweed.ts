import { AwsClient } from "aws4fetch"
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Net from "node:net"
import * as Os from "node:os"
import * as Path from "node:path"
import { setTimeout } from "node:timers/promises"

export const hasSeaweed = spawnSync("weed", ["version"]).status === 0

const PARTS = ["master", "volume", "filer", "s3"]
const PORTS = PARTS.flatMap((part) => [`-${part}.port`, `-${part}.port.grpc`])

const freePorts = async (count) => {
  const servers = Array.from({ length: count }, () => Net.createServer().listen(0, "127.0.0.1"))
  await Promise.all(servers.map((server) => once(server, "listening")))
  const ports = servers.map((server) => server.address().port)
  await Promise.all(servers.map((server) => once(server.close(), "close")))
  return ports
}

/** A real SeaweedFS on the loopback, which takes only the key in `env`, with the bucket of `url`. Call `stop` when done. */
export const startSeaweed = async (attemptsLeft = 3) => {
  const folder = Fs.mkdtempSync(Path.join(Os.tmpdir(), "mortise-weed-"))
  const [accessKey, secretKey] = ["worker", "secret-of-this-test"]
  const identities = [{ name: "worker", credentials: [{ accessKey, secretKey }], actions: ["Admin"] }]
  Fs.writeFileSync(`${folder}/s3.json`, JSON.stringify({ identities }))
  const ports = await freePorts(PORTS.length)
  const flags = [
    "-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none -master.volumeSizeLimitMB=256",
    "-volume.max=100 -s3 -s3.config=s3.json -s3.port.iceberg=0 -dir=. -filer.localSocket=filer.sock -s3.localSocket=s3.sock"
  ].flatMap((line) => line.split(" "))
  const server = spawn("weed", ["server", ...flags, ...PORTS.map((flag, at) => `${flag}=${ports[at]}`)], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder },
    stdio: ["ignore", "ignore", "pipe"]
  })
  let log = ""
  server.stderr.on("data", (chunk) => log = (log + chunk).slice(-4000))
  const exited = once(server, "exit")
  const stop = async () => {
    server.kill("SIGKILL")
    await exited
    Fs.rmSync(folder, { recursive: true, force: true })
    // No flag moves these.
    for (const part of PARTS) {
      Fs.rmSync(`/tmp/seaweedfs-${part}-grpc-${ports[PORTS.indexOf(`-${part}.port.grpc`)]}.sock`, { force: true })
    }
  }

  const endpoint = `http://127.0.0.1:${ports[PORTS.indexOf("-s3.port")]}`
  const client = new AwsClient({ accessKeyId: accessKey, secretAccessKey: secretKey, service: "s3", retries: 0 })
  const put = (path, body) => client.fetch(endpoint + path, { method: "PUT", body }).then(({ ok }) => ok, () => false)
  const isReady = async () => {
    await put("/fleet")
    // A new server takes one write at once, and holds the next until it has run for about fifteen seconds.
    return await put("/fleet/first", "1") && put("/fleet/second", "2")
  }
  for (const deadline = Date.now() + 50_000; !(await isReady()); await setTimeout(100)) {
    if (server.exitCode === null && Date.now() < deadline) continue
    await stop()
    // Another test may have taken one of the ports meanwhile.
    if (attemptsLeft > 1 && log.includes("address already in use")) return startSeaweed(attemptsLeft - 1)
    throw new Error(`SeaweedFS did not start:\n${log}`)
  }
  const env = { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: accessKey, AWS_SECRET_ACCESS_KEY: secretKey }
  return { url: "s3://fleet/blobs", env, put, stop }
}
