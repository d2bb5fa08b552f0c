/** A real PostgreSQL on loopback, with a password, that lives as long as a test file. */
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { createServer } from "node:net"
import * as Os from "node:os"
import * as Path from "node:path"

const DEBIAN = "/usr/lib/postgresql"
const folders = [
  ...(Fs.existsSync(DEBIAN) ? Fs.readdirSync(DEBIAN) : []).map((version) => `${DEBIAN}/${version}/bin`),
  ...(process.env.PATH ?? "").split(Path.delimiter)
]
const bin = folders.find((folder) => ["initdb", "postgres", "psql"].every((name) => Fs.existsSync(`${folder}/${name}`)))

export const hasPostgres = bin !== undefined
export const PASSWORD = "k9Qv2xLw7RbT4mZp"

/** PostgreSQL refuses to run as root. */
const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}

export const freePort = async () => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address()
  await once(server.close(), "close")
  return port
}

export const startPostgres = async () => {
  const folder = Fs.mkdtempSync(Path.join(Os.tmpdir(), "mortise-postgres-"))
  Fs.writeFileSync(`${folder}/password`, PASSWORD)
  if (user.uid) Fs.chownSync(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } }
  execFileSync(`${bin}/initdb`, "-D data -U mortise -A scram-sha-256 --pwfile password -E UTF8 -N".split(" "), options)
  const port = await freePort()
  const urlOf = (name) => `postgres://mortise:${PASSWORD}@127.0.0.1:${port}/${name}`
  let server
  let count = 0

  const start = async () => {
    // Its zone is not that of the clients.
    const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "timezone=Asia/Tokyo"]
    server = spawn(`${bin}/postgres`, ["-D", "data", "-p", `${port}`, ...settings.flatMap((it) => ["-c", it])], options)
    let said = ""
    await new Promise((resolve, reject) => {
      server.stderr.on("data", (text) => (said += text).includes("ready to accept connections") && resolve())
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
    port,
    pid: () => server.pid,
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
