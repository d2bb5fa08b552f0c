/** Draws docs/explorer.png: the real page in Chromium, on this repository's own code. */
import { layerServer, Server } from "@mortise/server"
import { ManagedRuntime } from "effect"
import { existsSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { fileURLToPath } from "node:url"
import { chromium } from "playwright-core"
import sharp from "sharp"

const SYMBOL = "applyChanges"

const fromRoot = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url))
const executablePath = (process.env["PATH"] ?? "").split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path))
if (executablePath === undefined) throw new Error("The Explorer's picture needs Chromium on PATH.")

const home = mkdtempSync(join(tmpdir(), "mortise-picture-"))
const agent = { cwd: fromRoot("."), home, env: { PATH: process.env["PATH"] } }
const runtime = ManagedRuntime.make(layerServer({ port: 0, agent }))
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-lcd-text", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
})
try {
  const { token, url } = await runtime.runPromise(Server)
  const page = await browser.newPage({
    viewport: { width: 1280, height: 700 },
    deviceScaleFactor: 1.5,
    colorScheme: "dark",
    reducedMotion: "reduce"
  })
  page.setDefaultTimeout(120_000)
  await page.goto(`${url}/#token=${token}`)
  await page.getByRole("link", { name: "Explorer", exact: true }).waitFor()
  await page.goto(`${url}/#/graph?symbol=${SYMBOL}`)
  await page.locator(".source .hljs-keyword").first().waitFor()
  // The name of the checkout's folder differs from one machine to the next.
  await page.locator(".brand .muted").evaluate((name) => name.remove())
  await sharp(await page.screenshot()).png({ palette: true, dither: 0 }).toFile(fromRoot("docs/explorer.png"))
} finally {
  await browser.close()
  await runtime.dispose()
  rmSync(home, { recursive: true, force: true })
}
