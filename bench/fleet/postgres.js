/** A real PostgreSQL with a password, for a test file or a benchmark. */
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { createServer } from "node:net"
import * as Os from "node:os"
import * as Path from "node:path"
import { HERE } from "./hosts.js"

const DEBIAN = "/usr/lib/postgresql"
const folders = [
  ...(Fs.existsSync(DEBIAN) ? Fs.readdirSync(DEBIAN) : []).map((version) => `${DEBIAN}/${version}/bin`),
  ...(process.env["PATH"] ?? "").split(Path.delimiter)
]
const bin = folders.find((folder) => ["initdb", "postgres", "psql"].every((name) => Fs.existsSync(`${folder}/${name}`)))

export const hasPostgres = bin !== undefined
export const PASSWORD = "k9Qv2xLw7RbT4mZp"

/** PostgreSQL refuses to run as root. */
const NOBODY = 65_534
const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {}

export const freePort = async () => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address())
  await once(server.close(), "close")
  return port
}

/** @param {{ host?: import("./hosts.js").Host, settings?: Array<string> | undefined, certifies?: boolean }} options */
export const startPostgres = async ({ host = HERE, settings = ["fsync=off"], certifies = false } = {}) => {
  const folder = Fs.mkdtempSync(Path.join(Os.tmpdir(), "mortise-postgres-"))
  Fs.writeFileSync(`${folder}/password`, PASSWORD)
  if (user.uid) Fs.chownSync(folder, NOBODY, NOBODY)
  const place = { cwd: folder, env: { PATH: process.env["PATH"], LC_ALL: "C" } }
  const flags = "-D data -U mortise -A scram-sha-256 --pwfile password -E UTF8 -N".split(" ")
  execFileSync(`${bin}/initdb`, flags, { ...place, ...user })
  Fs.appendFileSync(`${folder}/data/pg_hba.conf`, "host all all samenet scram-sha-256\n")
  if (certifies) {
    const request = `req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:${host.address}`
    const files = "-keyout data/server.key -out data/server.crt"
    execFileSync("openssl", `${request} ${files}`.split(" "), { ...place, ...user, stdio: "ignore" })
  }
  const port = await freePort()
  const urlOf = (/** @type {string} */ name) => `postgres://mortise:${PASSWORD}@${host.address}:${port}/${name}`
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams} */
  let server
  let count = 0

  const start = async () => {
    // Its zone is not that of the clients.
    const all = [`listen_addresses=${host.address}`, "unix_socket_directories=", "timezone=Asia/Tokyo", ...settings]
    const line = [`${bin}/postgres`, "-D", "data", "-p", `${port}`, ...all.flatMap((it) => ["-c", it])]
    const [enter, ...words] = host.enter
    server = enter === undefined
      ? spawn(`${bin}/postgres`, line.slice(1), { ...place, ...user })
      : spawn(enter, [...words, `--setuid=${NOBODY}`, `--setgid=${NOBODY}`, ...line], place)
    let said = ""
    await new Promise((resolve, reject) => {
      server.stderr.on("data", (text) => (said += text).includes("ready to accept connections") && resolve(undefined))
      server.on("exit", () => reject(new Error(said)))
    })
  }
  /** As a crash would: with no checkpoint, and no word to its clients' transactions. */
  const stop = async () => {
    if (server.exitCode !== null || server.signalCode !== null) return
    server.kill("SIGQUIT")
    await once(server, "exit")
  }
  await start()

  return {
    host,
    port,
    certificate: `${folder}/data/server.crt`,
    pid: () => server.pid ?? 0,
    start,
    stop,
    /** The URL of a new, empty database. */
    create() {
      const name = `fleet${count++}`
      execFileSync(`${bin}/psql`, [urlOf("postgres"), "-qc", `CREATE DATABASE ${name}`])
      return urlOf(name)
    },
    async close() {
      await stop()
      Fs.rmSync(folder, { recursive: true, force: true })
    }
  }
}
