import type { Programs } from "@mortise/core"
import { spawn } from "node:child_process"

/** An opener that is still running by then has become the browser. */
const PATIENCE_MS = 2000

/** Opens a page in the user's own browser, if they sit at this machine. No shell sees the URL. */
export const openBrowser = (url: URL, programs: Programs): Promise<boolean> => {
  const env = programs.env()
  const isMac = process.platform === "darwin"
  const hasScreen = isMac ? !env["SSH_CONNECTION"] : Boolean(env["DISPLAY"] || env["WAYLAND_DISPLAY"])
  // Remote editors set BROWSER to a program that opens the page on the user's side.
  const names = [env["BROWSER"], env["WSL_DISTRO_NAME"] && "wslview", hasScreen && (isMac ? "open" : "xdg-open")]
  const opener = names.map((name) => name && programs.find(name)).find(Boolean)
  if (!opener || env["BROWSER"] === "none") return Promise.resolve(false)
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS, true)
    const end = (isOpen: boolean) => {
      clearTimeout(timer)
      resolve(isOpen)
    }
    spawn(opener, [url.href], { env, cwd: "/", detached: true, stdio: "ignore" })
      .on("error", () => end(false)).on("exit", (code) => end(code === 0)).unref()
  })
}
