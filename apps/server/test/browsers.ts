/** The browser that the page's tests drive: Chromium, or with MORTISE_TEST_BROWSER=firefox a stock Firefox. Neither leaves loopback. */
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Net from "node:net"
import * as Path from "node:path"
import { chromium, firefox } from "playwright-core"

const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"]
}

export const browserName = process.env["MORTISE_TEST_BROWSER"] || "chromium"
if (!Object.hasOwn(PROGRAMS, browserName)) {
  throw new Error(`MORTISE_TEST_BROWSER is "${browserName}", and must be chromium or firefox.`)
}

export const browserPath = (process.env["PATH"] ?? "").split(Path.delimiter)
  .flatMap((folder) => PROGRAMS[browserName].map((name) => Path.join(folder, name)))
  .find((path) => Fs.existsSync(path))

/** The page takes this name for another machine's, though it leads here. No other name leads anywhere. */
const ELSEWHERE = "elsewhere.test"

const launchChromium = () =>
  chromium.launch({
    executablePath: browserPath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${ELSEWHERE} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`
    ]
  })

const launchFirefox = async () => {
  // All that Firefox asks of its maker goes to this proxy, which hangs up.
  const deadEnd = Net.createServer((socket) => socket.destroy()).unref()
  await once(deadEnd.listen(0, "127.0.0.1"), "listening")
  const { port } = deadEnd.address()
  const browser = await firefox.launch({
    // Without a channel, Playwright expects its own build. With one it speaks WebDriver BiDi.
    channel: "moz-firefox",
    executablePath: browserPath,
    firefoxUserPrefs: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.no_proxies_on": ELSEWHERE,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.forceResolve": "127.0.0.1",
      "network.dns.native_https_query": false,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      // BiDi cannot emulate these. Without a screen, Firefox would say that there is no mouse.
      "ui.prefersReducedMotion": 1,
      "ui.primaryPointerCapabilities": 6,
      "ui.allPointerCapabilities": 6,
      // A process for each tab, and one in reserve, would cost more than the tests.
      "dom.ipc.processPrelaunch.enabled": false,
      "dom.ipc.processCount.webIsolated": 1
    }
  })
  skipMediaEmulation(browser)
  return browser.on("disconnected", () => deadEnd.close())
}

/** Playwright 1.66 begins each context with a command that Firefox 153 lacks, and has no option to leave it out. */
const skipMediaEmulation = (browser) => {
  const session = browser._connection.toImpl(browser)._browserSession
  const send = session.send.bind(session)
  session.send = async (method, ...rest) => method === "emulation.setMediaFeaturesOverride" ? {} : send(method, ...rest)
}

export const launchBrowser = browserName === "firefox" ? launchFirefox : launchChromium
