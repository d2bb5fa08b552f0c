import { expect, it } from "vitest"
import { readArticle } from "../src/node/page/article.ts"
import { decodeBody, kindOfBody } from "../src/node/page/body.ts"

const read = (html) => readArticle(html, "https://site.test/docs/page")
const bytes = (text) => Buffer.from(text, "latin1")

it.each([
  ["<p>One<p>two snake_case[0]", "One\n\ntwo snake_case[0]"],
  ["<title>T</title><nav>Menu</nav><p>Aside</p><main><p>Body</p></main>", "# T\n\nBody"],
  ["<title>T - Site</title><main><h1>T <a href='#t'>¶</a></h1></main>", "# T"],
  ["<nav><p>All there is</p></nav>", "All there is"],
  ["<p hidden>No</p><script>no()</script><style>p{}</style><p>Yes", "Yes"],
  ["<a href='../a (b)'>A</a> <a href='javascript:go()'>B</a>", "[A](https://site.test/a%20%28b%29) B"],
  ["<base href='//cdn.test/v/'><img src=a.png alt=A> <img src='data:,x' alt=B>", "![A](https://cdn.test/v/a.png) B"],
  [
    "<pre><code class=language-ts><div>if (a &lt; b)</div><div>  c<br>```</div></code></pre>",
    "````ts\nif (a < b)\n  c\n```\n````"
  ],
  ["<table><tr><td>A<td>B<tr><td><code>a|b</code><td><p>c<p>d</table>", "| A | B |\n| --- | --- |\n| `a\\|b` | c d |"],
  ["<table><tr><td><h2>Layout</h2><td><p>Text</table>", "## Layout\n\nText"],
  ["<frameset><frame src=a></frameset>", ""]
])("%s", (html, markdown) => {
  expect(read(html).markdown).toBe(markdown)
})

it("finds the article in a page that does not mark it", () => {
  const prose = "<p>A mortise is cut first, and the tenon, which is easier to trim, is then fitted to it.</p>".repeat(
    12
  )
  const { markdown } = read(
    `<title>Joints</title><div class=sidebar><a href=/a>Subscribe</a></div><div class=post>${prose}` +
      "<p>See <a href=saws>saws</a>.</p><pre class=lang-sh>cut -f1</pre></div><div id=comments>First!</div>"
  )
  expect(markdown).toMatch(
    /^# Joints\n\nA mortise[^]*\[saws\]\(https:\/\/site.test\/docs\/saws\)\.\n\n```sh\ncut -f1\n```$/
  )
  expect(markdown).not.toMatch(/Subscribe|First!/)
})

it("keeps every part of an article that lies in several elements side by side", () => {
  const part = (name) => `<div><p>${name}: ${"a mortise is cut first, and the tenon is fitted to it. ".repeat(8)}</div>`
  const names = ["One", "Two", "Three", "Four"]
  const { markdown } = read(`<div><div class=sidebar>Subscribe</div>${names.map(part).join("")}</div>`)
  expect(markdown.match(/^\w+/gm)).toEqual(names)
})

it("notices a page that only scripts fill, and one that leads elsewhere", () => {
  expect(read("<div id=app></div><script src=app.js></script>").needsScripts).toBe(true)
  expect(read("<meta http-equiv=Refresh content='0; URL=new'>").refresh).toBe("https://site.test/docs/new")
  expect(read("<meta http-equiv=refresh content='300; url=new'>").refresh).toBeUndefined()
  expect(read("<noscript><meta http-equiv=refresh content='0; url=new'></noscript>").refresh).toBeUndefined()
})

it.each([
  ["text/plain; charset=ISO-8859-1", bytes("caf\xe9 \x80"), "café €"],
  ['text/plain;charset="Shift_JIS"', bytes("\x93\xfa\x96\x7b"), "日本"],
  ["text/plain; charset=latin1", Buffer.from("\ufeffé"), "é"],
  ["text/plain", Buffer.from("\ufeffé", "utf16le"), "é"],
  ["text/plain", Buffer.from("\ufeffé", "utf16le").swap16(), "é"],
  ["text/html", bytes("<!-- <meta charset=gbk> --><META CHARSET='windows-1251'>\xe4\xe0"), "да"],
  ["text/html", bytes("<meta http-equiv=Content-Type content='text/html; charset=koi8-r'>\xc4\xc1"), "да"],
  ["text/html; charset=utf-8", Buffer.from("<meta charset=latin1>é"), ">é"],
  ["text/html", Buffer.from("<meta charset=utf-16>é"), ">é"],
  ["application/xml", bytes("<?xml version='1.0' encoding='iso-8859-7'?>\xe1"), "α"],
  ["text/plain; charset=unheard-of", Buffer.from("é"), "é"],
  [undefined, bytes("caf\xe9"), "café"],
  [undefined, Buffer.from("é".repeat(1000)).subarray(0, -1), "éé\ufffd"]
])("decodes %s, case %#", (type, body, end) => {
  const text = decodeBody(type, body)
  expect(text.slice(-end.length)).toBe(end)
  expect(text).not.toMatch(/\ufeff/)
})

it.each([
  ["text/html", "%PDF-1.7", "application/pdf", "binary"],
  ["text/plain", "a\0b", "text/plain", "binary"],
  ["Image/PNG", "x", "image/png", "binary"],
  ["application/octet-stream", "let a", "application/octet-stream", "text"],
  ["text/plain", "<html>", "text/plain", "text"],
  [undefined, "\n<!DOCTYPE html>", "text/html", "html"]
])("%s with %j is %s", (type, body, mediaType, form) => {
  expect(kindOfBody(type, bytes(body))).toEqual({ mediaType, form })
})
