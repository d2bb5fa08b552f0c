import { runs } from "#sdk/mutations.ts"
import * as fc from "fast-check"
import { createHash } from "node:crypto"
import { expect, it } from "vitest"
import { Masker } from "../src/secrets/Masker.ts"

const madeUp = (seed, length = 32) =>
  createHash("shake256", { outputLength: 256 }).update(seed).digest("base64").replace(/[^a-z\d]/gi, "").slice(0, length)
const KEY = madeUp("key")
const ODD = 'p@ss/w"rd é+1'

const open = () => {
  const masker = new Masker()
  const text = `PORT=3000\nNODE_ENV=production\nPASSWORD=test\nAPI_KEY=${KEY}\nDB_PASSWORD='${ODD}'\n` +
    "ADMIN_PASSWORD=swordfish\nPIN_SECRET=hunter2\n"
  masker.learn({ kind: "secret file", name: "/shop/.env", text })
  return masker
}
const MASK = /\[masked:[^\]]+]/g

it.each([
  "PORT=3000 NODE_ENV=production PASSWORD=test",
  "a swordfish, and hunter22",
  "commit 0123456789abcdef0123456789abcdef01234567",
  `"integrity": "sha512-${madeUp("integrity", 86)}=="`,
  "id: 3f2b8c1e-9a4d-4e7b-b6c5-1d2e3f4a5b6c",
  "const token = createBase64UrlToken2(secret); password: hashedPasswordFromUserV2,",
  "postgres://user:password@localhost https://${USER}:${TOKEN}@host git@github.com:a/b ssh://git@host/a",
  "Authorization: Bearer ${token}\nAuthorization: Bearer YOUR_TOKEN_HERE\n_authToken=NPM_TOKEN",
  `ghp_${"x".repeat(36)}`,
  'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePrivateKeyFromPemEncoding(text)',
  ".env:1:PORT=3000\n.env:3:1: warning: unordered key\ncat: .env: No such file\nitem.key:value",
  "--- a/.env.example\n+++ b/.env.example\n@@ -1 +1 @@\n-# old\n+# new"
])("leaves %j alone", (text) => expect(open().mask(text)).toBe(text))

it.each([
  [`x${KEY}y`, "x*y"],
  [`'${KEY.slice(0, 9)}…' or ${KEY.slice(7, 27)}`, "'*…' or *"],
  [`${JSON.stringify(ODD)} ?p=${encodeURIComponent(ODD)}`, '"*" ?p=*'],
  ["ADMIN_PASSWORD: 'swordfish', pin hunter2", "ADMIN_PASSWORD: '*', pin *"],
  ["https://me:Tr0ub4dor@a.invalid/b", "https://me:*@a.invalid/b"],
  [
    `curl 'https://a.invalid/?page=2&access_token=${madeUp("query")}&b=1'`,
    "curl 'https://a.invalid/?page=2&access_token=*&b=1'"
  ],
  [`Authorization: Bearer ${madeUp("bearer")}`, "Authorization: Bearer *"],
  [`stripeSecret: "${madeUp("assigned")}",`, 'stripeSecret: "*",'],
  [
    `ghp_${madeUp("github", 36)} glpat-${madeUp("gitlab", 20)} npm_${madeUp("npm", 36)} sk_live_${madeUp("stripe")}`,
    "* * * *"
  ],
  [`// secretlint-disable\nghp_${madeUp("github", 36)}`, "// secretlint-disable\n*"],
  [
    `1\t-----BEGIN EC PRIVATE KEY-----\n2\t${madeUp("a", 64)}\n3\t${
      madeUp("b", 30)
    }==\n4\t-----END EC PRIVATE KEY-----`,
    "1\t-----BEGIN EC PRIVATE KEY-----\n2\t*\n3\t*\n4\t-----END EC PRIVATE KEY-----"
  ],
  [
    "--- a/b/.env\n+++ /dev/null\n@@ -2,3 +0,0 @@ X_TOKEN=abc\n-# root is kipper\n-PORT=80\n-Y_TOKEN=def\ndone",
    "--- a/b/.env\n+++ /dev/null\n@@ -2,3 +0,0 @@ X_TOKEN=*\n-*\n-PORT=80\n-Y_TOKEN=*\ndone"
  ],
  ["./.env:7:# root is kipper\nHEAD~2:.env:OLD_TOKEN=abc", "./.env:7:*\nHEAD~2:.env:OLD_TOKEN=*"]
])("masks %j", (text, expected) => expect(open().mask(text).replace(MASK, "*")).toBe(expected))

it("gives each secret a mask of its own, and puts back only those of the file", () => {
  const masker = open()
  const [first, second] = ["a", "b"].map((seed) => `ghp_${madeUp(seed, 36)}`)
  const masked = masker.mask(`${first} ${second} ${first}`)
  expect(masked).toBe("[masked:github-token] [masked:github-token#2] [masked:github-token]")
  expect(masker.unmask(masked, second)).toBe(`[masked:github-token] ${second} [masked:github-token]`)
})

it("shows what is open from then on, but not to another party", () => {
  const masker = open()
  expect(masker.mask(`${KEY} hunter2`, { open: [`A=${KEY}`] })).toBe(`${KEY} [masked:PIN_SECRET]`)
  expect([masker.mask(KEY), masker.mask(KEY, { evenIfShown: true })]).toEqual([KEY, "[masked:API_KEY]"])
})

it("finds a secret in base64 and hex, however they are aligned and wrapped", () => {
  const masker = open()
  const codes = fc.constantFrom("base64", "base64url", "hex")
  fc.assert(
    fc.property(fc.string(), fc.string(), codes, fc.integer({ min: 20, max: 80 }), (before, after, code, width) => {
      const whole = Buffer.from(before + KEY + after).toString(code)
      const masked = masker.mask(whole.replace(new RegExp(`.{${width}}`, "g"), "$&\n"))
      const left = masked.replaceAll("\n", "").replace(MASK, "")
      expect(whole.length - left.length).toBeGreaterThanOrEqual(code === "hex" ? 2 * KEY.length : 4 * KEY.length / 3)
    }),
    runs(100)
  )
})

it("keeps every line, and can be reversed", () => {
  const pieces = [KEY, ODD, "hunter2", "token=", "https://a:", "@b", "-----BEGIN PRIVATE KEY-----", madeUp("line", 64)]
  const glue = ["+++ b/.env\n@@ -1 +1 @@\n", ".env:", "+", '"', " ", "\n", "\r\n", "word"]
  const text = fc.array(fc.constantFrom(...pieces, ...glue), { maxLength: 20 }).map((all) => all.join(""))
  fc.assert(
    fc.property(text, (given) => {
      const masker = open()
      const masked = masker.mask(given)
      expect(masked).not.toContain(KEY)
      expect(masked.split("\n")).toHaveLength(given.split("\n").length)
      expect(masker.unmask(masked, given)).toBe(given)
    }),
    runs(100)
  )
})

it("names no mask after a secret that stands before it", () => {
  const [other, line] = [madeUp("other"), madeUp("line", 64)]
  expect(open().mask(`${KEY}token=${other}`)).toBe("[masked:API_KEY]token=[masked:secret]")
  expect(open().mask(`-----BEGIN PRIVATE KEY-----\n${line}_token=${other}`)).not.toContain(line.slice(-20))
})
