import { spawn } from "node:child_process"
import * as Http from "node:http"
import { onTestFinished } from "vitest"

/** Git's own server for the repositories in `folder`. `logins` are those that it takes, each as `USER:PASSWORD`. */
export const serveGit = async (folder, logins, env = { PATH: process.env.PATH }) => {
  const server = Http.createServer((request, response) => {
    if (!logins.some((login) => request.headers.authorization === `Basic ${btoa(login)}`)) {
      return response.writeHead(401, { "www-authenticate": "Basic" }).end()
    }
    const [path, query = ""] = request.url.split("?")
    const backend = spawn("git", ["http-backend"], {
      env: {
        ...env,
        GIT_PROJECT_ROOT: folder,
        GIT_HTTP_EXPORT_ALL: "1",
        REMOTE_USER: "worker",
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        PATH_INFO: path,
        QUERY_STRING: query
      }
    })
    request.pipe(backend.stdin.on("error", () => {}))
    void backend.stdout.toArray().then((parts) => Buffer.concat(parts)).then((output) => {
      const end = output.indexOf("\r\n\r\n")
      const headers = Object.fromEntries(String(output.subarray(0, end)).split("\r\n").map((line) => line.split(": ")))
      response.writeHead(parseInt(headers.Status ?? "200"), headers).end(output.subarray(end + 4))
    })
  })
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))
  const close = () => new Promise((resolve) => server.close(resolve))
  onTestFinished(close)
  return { url: `http://127.0.0.1:${server.address().port}`, close }
}
