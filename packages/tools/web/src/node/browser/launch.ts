/** Finds and starts the user's Chromium. It is driven over a pipe, and exits when that closes, however Mortise ends. */
import type { Programs } from "@mortise/core"
import { clip } from "@mortise/core"
import type { Browser } from "playwright-core"
import { messageOf, WebError } from "../WebError.ts"

export interface LaunchOptions {
  /** A path, or a name on PATH. */
  readonly path?: string | undefined
  readonly headless?: boolean | undefined
  /** Chromium's own, which cannot work for root. */
  readonly sandbox?: boolean | undefined
}

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"]
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"]
  .map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`)

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
  "--disable-auto-reload",
  // Pages go through the gate, and these leave no way around it.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"
]

export const findBrowser = (path: string | undefined, programs: Programs): string | undefined =>
  (path === undefined ? [...NAMES, ...MAC_APPS] : [path]).map((name) => programs.find(name)).find(Boolean)

export const launch = async (
  { headless = true, path, sandbox }: LaunchOptions,
  programs: Programs
): Promise<Browser> => {
  const executablePath = findBrowser(path, programs)
  if (executablePath === undefined) {
    throw new WebError(
      path === undefined
        ? "No Chromium or Chrome is on PATH. The user must install one (apt install chromium, or " +
          "brew install --cask google-chrome), or name it in web.browser.path."
        : `There is no browser at ${path}. The user must correct web.browser.path.`
    )
  }
  try {
    const { chromium } = await import("playwright-core")
    return await chromium.launch({
      executablePath,
      headless,
      args: FLAGS,
      env: programs.env(),
      chromiumSandbox: sandbox ?? process.getuid?.() !== 0,
      timeout: 60_000,
      // Mortise handles signals itself: an interrupt ends a step, not the browser.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false
    })
  } catch (error) {
    const message = messageOf(error)
    throw new WebError(
      /No usable sandbox|sandboxing failed/i.test(message)
        ? "Chromium's own sandbox does not work on this system. The user can set web.browser.sandbox to false."
        : `${executablePath} did not start (${clip(message.split("\n")[0] ?? "", 300)}). Tell the user.`
    )
  }
}
