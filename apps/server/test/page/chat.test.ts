import { createAgent } from "@mortise/sdk"
import { scriptedModel } from "@mortise/testing"
import { execFileSync } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Http from "node:http"
import * as Path from "node:path"
import type { Page } from "playwright-core"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { scrollingSideways } from "../checkScreen.ts"
import { call, startOtherSite } from "../fixture.ts"
import { browserPath, eventually, hurry, press, rest, say, sees, startSite, unfinished } from "../pageFixture.ts"

const write = (path: string, content = "text\n") => call("write_file", { path, content })
const lines = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join("")
const QUESTION = call("question", {
  questions: [{ header: "Wood", question: "Which wood?", options: [{ label: "Oak" }, { label: "Ash" }] }]
})

describe.skipIf(!browserPath)("the conversation", () => {
  let site: Awaited<ReturnType<typeof startSite>>
  beforeAll(async () => void (site = await startSite({ "thirty.txt": lines(30) })), 60_000)
  afterAll(() => site.close(), 60_000)

  const exists = (path: string) => Fs.existsSync(Path.join(site.root, path))
  const idOf = (page: Page) => /[\da-f-]{36}/.exec(page.url())?.[0]
  const outcomes = (page: Page) => page.locator(".call > .fold > summary .outcome").allTextContents()
  const api = async (route: string, body?: object) => {
    const [method, path] = route.split(" ")
    const headers = { authorization: `Bearer ${site.token}`, "content-type": "application/json" }
    const response = await fetch(site.url + path, { method, headers, body: body && JSON.stringify(body) })
    return response.json().catch(() => undefined)
  }
  /** A new session, which is deleted after the test. */
  const begin = async (text: string) => {
    const { id } = await api("POST /sessions")
    onTestFinished(() => api(`DELETE /sessions/${id}?force=true`))
    await api(`POST /sessions/${id}/prompts`, { text })
    return id
  }
  const waits = (id: string) => eventually(async () => (await api(`GET /sessions/${id}`)).pending.length).toBe(1)
  /** Leaves the log as the server's death would. */
  const crash = async (page: Page) => {
    const [folder = ""] = Fs.readdirSync(`${site.home}/sessions`)
    const file = `${site.home}/sessions/${folder}/${idOf(page)}.jsonl`
    const log = Fs.readFileSync(file)
    const address = page.url()
    await page.goto(`${site.url}/icon.svg`)
    await site.stop()
    Fs.writeFileSync(file, log)
    await site.start()
    await page.goto(address)
  }

  it("is the same after a reload at every stage of a run", async () => {
    const page = await site.open()
    const read = async (tab: Page) => (await tab.locator("main").innerText()).replace(/in \d+ min( \d+ s)?/, "soon")
    /** The tab in which all is done is never reloaded, so it shows what a reload would lose. */
    let twin: Page | undefined
    const reloadAt = async (text: string | RegExp) => {
      await sees(page.locator("main"), text)
      twin ??= await site.openTab(page.url())
      await twin.bringToFront()
      await twin.reload()
      await sees(twin.locator("main"), text)
      await eventually(() => Promise.all([page, twin].map(read))).toSatisfy(([live, reloaded]) => live === reloaded)
      await page.bringToFront()
    }
    const stop = async () => {
      await press(page, "Stop")
      await rest(page)
    }

    site.script(unfinished("Half a reply", "stall"))
    await say(page, "Stream")
    await page.locator(".log").waitFor()
    await reloadAt("Half a reply")
    await stop()

    site.script(call("bash", { command: "printf '\\033[32m%s\\033[0m\\n1%%\\r99%%' green; touch ran; sleep 600" }))
    await say(page, "Run")
    await reloadAt("Allow bash?")
    await press(page, "Allow once")
    await reloadAt(/^green\s99%$/)
    expect(await page.locator(".output.live").textContent()).toBe("green\n99%")
    await stop()

    site.script(
      QUESTION,
      call("plan_enter"),
      call("plan_exit", { plan: "# Bench" }),
      call("task", {
        description: "Make legs"
      }),
      write("legs.txt")
    )
    await say(page, "Build")
    await reloadAt("The agent asks")
    await page.getByRole("radio", { name: "Oak" }).check()
    await press(page, "Answer")
    await reloadAt("Carry out this plan?")
    await press(page, "Carry it out")
    await reloadAt("Apply this change?")
    site.script({ text: "Made." }, { status: 429, headers: { "retry-after": "200" }, body: "" })
    await press(page, "Allow once")
    await reloadAt(/Trying again in \d+ min/)
    await stop()

    site.script({ status: 402, body: "" })
    await say(page, "Fail")
    await reloadAt("Add credit")
    await rest(page)

    site.script(write("crash.txt"))
    await say(page, "Crash")
    await sees(page, "Apply this change?")
    await crash(page)
    await reloadAt("The program that ran this turn ended before it did")
    site.script({ text: "Went on." })
    await press(page, "Allow once")
    await sees(page, "Went on.")
    await rest(page)
    await press(page, "Undo the last turn")
    await reloadAt("Removed crash.txt")
  })

  it("undoes and redoes one turn at a double click, and answers one question", async () => {
    const page = await site.open()
    site.script(write("first.txt"), write("second.txt"), { text: "Both." })
    await say(page, "One")
    await sees(page, "Apply this change?")
    await press(page, "Allow once")
    await sees(page.getByRole("region", { name: "Approval" }), "second.txt")
    // The second half of a double click, which comes once the next button is there.
    const secondHalf = (name: string) =>
      page.getByRole("button", { name, exact: true }).evaluate((button) =>
        button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 }))
      )
    await secondHalf("Allow once")
    await press(page, "Deny…")
    await page.keyboard.type("Not that\n")
    await sees(page, "Both.")
    for (const text of ["Two", "Three"]) {
      await rest(page)
      site.script({ text: `${text} done.` })
      await say(page, text)
      await sees(page, `${text} done.`)
    }
    await rest(page)
    const prompts = () => page.locator(".user").allInnerTexts()
    await page.getByRole("button", { name: "Undo the last turn" }).dblclick()
    await sees(page, "Undid")
    await rest(page)
    await secondHalf("Undo the last turn")
    await page.locator(".button-redo:enabled").evaluate((button) => [button.click(), button.click()])
    await sees(page, "Brought back")
    await rest(page)
    expect([await prompts(), exists("second.txt"), await page.getByRole("alert").count()])
      .toEqual([["One", "Two", "Three"], false, 0])
  })

  it("draws only an applied change as applied", async () => {
    const page = await site.open()
    const open = () => page.locator(".items .diff-card .path").filter({ visible: true }).allInnerTexts()
    const tasks = { calls: ["A", "B"].flatMap((name) => call("task", { description: name, async: true }).calls) }
    site.script(call("read_file", { path: "thirty.txt" }), write("yes.txt"), write("no.txt"), write("cut.txt"))
    await say(page, "Write")
    await press(page, "Allow once")
    await sees(page.getByRole("region", { name: "Approval" }), "no.txt")
    await press(page, "Deny…")
    await page.keyboard.type("Not that\n")
    await sees(page.getByRole("region", { name: "Approval" }), "cut.txt")
    await press(page, "Stop")
    await rest(page)
    expect(await outcomes(page)).toEqual(["30 lines", "applied", "not allowed", "cut off"])
    expect(await page.locator(".why").allInnerTexts()).toEqual(["“Not that”", "It had not begun."])
    expect(await open()).toEqual(["yes.txt"])
    await press(page, "Undo the last turn")
    await page.getByText("Undid").click()
    await eventually(() => outcomes(page)).toEqual(["30 lines", "undone", "not allowed", "cut off"])
    expect(await open()).toEqual([])

    site.answer(({ messages }) =>
      JSON.stringify(messages).includes("Share out")
        ? messages.at(-1).role === "user" ? tasks : { text: "Started." }
        : write(`${crypto.randomUUID()}.txt`)
    )
    await page.getByRole("link", { name: "New session" }).click()
    await sees(page, "What shall we do")
    await say(page, "Share out")
    const ofAgents = async () => (await page.locator(".agent .call .outcome").allTextContents()).sort()
    await eventually(ofAgents).toEqual(["waiting for you", "waiting its turn"])
    expect(await open()).toEqual([])
    await crash(page)
    await eventually(ofAgents).toEqual(["cut off", "waiting for you"])
    expect(await open()).toEqual([])
  })

  it("names no cache miss larger than the context, and no compaction that was undone", async () => {
    const page = await site.open()
    const usage = (input: number) => ({ input, cachedInput: 0, output: 10 })
    const think = (input: number) => ({ ...call("think", { thought: `At ${input}` }), usage: usage(input) })
    site.script(think(5000), think(5100), think(5200), { text: "Thought.", usage: usage(5300) }, { text: "Short." })
    await say(page, "Ponder")
    await rest(page)
    await page.locator(".cost summary").click()
    await sees(page, "missed the cache for 5,000 tokens")
    await page.mouse.click(700, 200)
    await press(page, "Compact the conversation")
    await sees(page, "Compacted")
    await press(page, "Undo the last turn")
    await sees(page, "Undid")
    expect(await page.getByText("Compacted").count()).toBe(0)
  })

  it("hands a running session to the terminal, with a command that fits, and shows what waits there", async () => {
    const page = await site.open()
    site.script(write("here.txt"))
    await say(page, "Hand over")
    await sees(page, "Apply this change?")
    await page.locator(".button-terminal").click()
    await press(page, "Stop it and hand it over")
    const command = await page.locator(".handover code").innerText()
    const script = `mortise() { echo "$PWD" "$MORTISE_HOME" "$@"; }; ${command}`
    expect(execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim()).toBe(
      `${site.root} ${site.home} --model deepseek/deepseek-chat --base-url ${site.providerUrl} --resume ${idOf(page)}`
    )
    expect(await page.getByRole("alert").count()).toBe(0)

    const model = scriptedModel([write("there.txt")]).layer
    const options = { cwd: site.root, home: site.home, env: {}, profile: "standard", model }
    const terminal = await createAgent({ ...options, resume: idOf(page), approve: () => new Promise(() => {}) })
    onTestFinished(() => terminal.close())
    terminal.run("Go on").catch(() => {})
    await eventually(() => outcomes(page)).toEqual(["cut off", "waiting in the terminal"])
    expect(await page.locator(".diff-card, .handover").count()).toBe(0)
  })

  it("asks before it deletes a running session, and tells another tab", async () => {
    const page = await site.open()
    site.script(write("never.txt"))
    await say(page, "Doomed")
    await sees(page.getByRole("link", { name: /Doomed/ }), "Waits for you")
    const other = await site.openTab(page.url())
    await sees(other, "Apply this change?")
    await page.bringToFront()
    let question = ""
    page.once("dialog", (dialog) => void dialog.accept(void (question = dialog.message())))
    await page.getByRole("link", { name: /Doomed/ }).hover()
    await press(page, "Delete session: Doomed")
    await sees(page, "What shall we do")
    expect([question, await page.getByRole("alert").count()]).toEqual([expect.stringContaining("still at work"), 0])
    await other.bringToFront()
    await sees(other, "This session does not exist")
    await press(other, "Start a new session")
    await sees(other, "What shall we do")
  })

  it("keeps eight tabs live, answers a click in each, and gives each the token", async () => {
    await sees(await site.open(), "What shall we do")
    site.answer(({ messages }) => messages.at(-1).role === "tool" ? { text: "Chosen." } : QUESTION)
    const tabs = []
    for (let count = 0; count < 8; count++) {
      const tab = await site.openTab(`${site.url}/#/chat?session=${await begin(`Tab ${count}`)}`)
      await sees(tab, "The agent asks")
      tabs.push(tab)
    }
    for (const tab of tabs) {
      await tab.getByRole("radio", { name: "Oak" }).dispatchEvent("click")
      await tab.getByRole("button", { name: "Answer", exact: true }).dispatchEvent("click")
    }
    for (const tab of tabs) await sees(tab, "Chosen.")
    expect(await tabs[0].evaluate("JSON.stringify([localStorage, document.cookie, location.href])"))
      .not.toContain(site.token)
  }, 180_000)

  it("streams through a proxy that passes no WebSocket, on plain http under another name", async () => {
    const proxy = await startOtherSite((request, response) => {
      const headers = Object.fromEntries(
        Object.entries(request.headers).filter(([name]) => !["connection", "host", "origin", "upgrade"].includes(name))
      )
      const onward = Http.request(site.url + request.url, { method: request.method, headers }, (answer) => {
        response.writeHead(answer.statusCode, answer.headers).flushHeaders()
        answer.pipe(response)
      })
      request.pipe(onward.on("error", () => response.destroy()))
      response.on("close", () => onward.destroy())
    })
    const tab = await site.openTab(`${proxy.replace("127.0.0.1", "elsewhere.test")}/#token=${site.token}`)
    site.script({ text: "Through." })
    await say(tab, "Hello")
    await sees(tab, "Through.")
    await sees(await site.openTab(tab.url()), "Through.")
    await tab.bringToFront()
    await rest(tab)
    await tab.locator(".button-terminal").click()
    await press(tab, "Copy")
    await sees(tab, "Copied")
  })

  it("gives the token to no other program on the port", async () => {
    const page = await site.open()
    await sees(page, "What shall we do")
    await site.stop()
    await hurry(page)
    await sees(page, "The server cannot be reached")
    const heard = []
    const stranger = Http.createServer(({ headers, url }, response) => {
      heard.push({ url, headers })
      response.setHeader("content-type", "text/html").end("<p>Another program")
    })
    await once(stranger.listen(Number(new URL(site.url).port), "127.0.0.1"), "listening")
    try {
      const tab = await site.openTab(site.url)
      await tab.evaluate(`window.channel = new BroadcastChannel("mortise.token")
        channel.onmessage = ({ data }) => window.given = data
        channel.postMessage(null)`)
      // The page asks who is there before it answers that, and before each try of its own.
      const probes = () => heard.filter(({ url }) => url === "/project").length
      await eventually(probes).toBeGreaterThan(0)
      await hurry(page)
      await eventually(probes).toBeGreaterThan(1)
      expect(JSON.stringify([heard, await tab.evaluate("[window.given, { ...localStorage }, { ...sessionStorage }]")]))
        .not.toContain(site.token)
    } finally {
      stranger.close().closeAllConnections()
      await site.start()
    }
    await hurry(page)
    await eventually(() => page.getByRole("alert").count()).toBe(0)
  })

  it("notifies once across tabs that are out of sight, after it was asked to", async () => {
    // A session that an earlier test left waiting would mark the title too.
    for (const { id } of (await api("GET /sessions")).items) await api(`DELETE /sessions/${id}?force=true`)
    const tabs = [await site.open()]
    await sees(tabs[0], "What shall we do")
    tabs.push(await site.openTab(site.url))
    for (const tab of tabs) {
      await tab.locator(".sessions li, .sessions > .hint").first().waitFor()
      await tab.evaluate(`window.shown = []
        window.Notification = class extends EventTarget {
          static permission = "default"
          static requestPermission = async () => this.permission = "granted"
          constructor(title, { body, tag }) { super(), shown.push([tag, title + ": " + body]) }
          close() {}
        }`)
    }
    await tabs[1].getByLabel("Notify me").check()
    // Tabs in different processes learn of it one after the other.
    for (const tab of tabs) await eventually(() => tab.evaluate(`localStorage["mortise.notify"]`)).toBe("true")
    for (const tab of tabs) await tab.evaluate(`Notification.permission = "granted"; document.hasFocus = () => false`)
    // A browser shows one notification for a tag.
    const shown = async () => [
      ...new Map((await Promise.all(tabs.map((tab) => tab.evaluate("shown")))).flat()).values()
    ]

    site.script(write("noted.txt"), { text: "Noted." })
    const id = await begin("Far away")
    await waits(id)
    await hurry(...tabs)
    for (const tab of tabs) await sees(tab.getByRole("link", { name: /Far away/ }), "Waits for you")
    await eventually(shown).toEqual(["Mortise waits for you: Far away"])
    const [asked] = (await api(`GET /sessions/${id}`)).pending
    await api(`POST /sessions/${id}/pending/${asked.id}`, { type: "approval", decision: "once" })
    await eventually(async () => (await api(`GET /sessions/${id}`)).activity).toBe("idle")
    await hurry(...tabs)
    await eventually(async () => new Set(await shown()))
      .toEqual(new Set(["Mortise has ended its run: Far away", "Mortise waits for you: Far away"]))
    await sees(tabs[0].getByRole("link", { name: /Far away/ }), "just now")
    await eventually(() => tabs[0].title()).toMatch(/^● /)
    await tabs[0].evaluate(`document.hasFocus = () => true; dispatchEvent(new Event("focus"))`)
    await eventually(() => tabs[0].title()).not.toMatch(/^● /)
  })

  it("opens a long question at its top, and shows what became of each plan, on a phone", async () => {
    const page = await site.open({ width: 375 })
    const plan = (name: string) => call("plan_exit", { plan: `# ${name}\n\n${"- A **step**\n".repeat(60)}` })
    const isInSight = (name: string) =>
      page.locator(".asking").getByText(name).evaluate((element) => {
        const { bottom, top } = element.getBoundingClientRect()
        const log = element.closest(".log").getBoundingClientRect()
        return top >= log.top && bottom <= log.bottom
      })
    site.script(call("plan_enter"), plan("First"), plan("Second"), write("long.txt", lines(300)), { text: "Built." })
    await say(page, "Plan")
    await eventually(() => isInSight("Carry out this plan?")).toBe(true)
    await press(page, "Ask for changes…")
    await page.keyboard.type("Add legs\n")
    await eventually(() => isInSight("Second")).toBe(true)
    await press(page, "Carry it out")
    await eventually(() => isInSight("Apply this change?")).toBe(true)
    await press(page, "Your answer is needed")
    await eventually(() => isInSight("Allow once")).toBe(true)
    await press(page, "Allow once")
    await rest(page)
    await eventually(() => page.locator(".log").evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight))
      .toBeLessThan(2)
    expect((await outcomes(page)).slice(1)).toEqual(["changes asked for", "accepted", "applied"])
    expect(await page.locator(".why, .plan h3").allInnerTexts()).toEqual(["“Add legs”", "Second"])
    await page.locator(".button-terminal").click()
    await sees(page, "The session is free for the terminal")
    expect(await scrollingSideways(page)).toEqual([])
  })
})
