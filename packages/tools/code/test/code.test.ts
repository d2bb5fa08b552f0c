import { start } from "#sdk/fixture.ts"
import { describe, expect, it } from "vitest"

const files = {
  "shop.py":
    "class Cart:\n    @property\n    def size(self): return 1\n\n    def total(self):\n        return tax()\n\nclass Bill:\n    def total(self): ...\n\ndef tax(): ...\n",
  "test_shop.py": "from shop import Cart\ndef test_total(): Cart().total()\n",
  ".env.py": "from shop import tax\nhush = tax()\n",
  "notes.txt": "tax()"
}

describe.each([["on disk", false], ["in memory", true]])("%s", (_, inMemory) => {
  it.each([
    [
      "codegraph_search",
      { query: "tot", kind: "method" },
      /^shop.py#Cart.total \(method, line 5\): def total\(self\)\nshop.py#Bill.total.*$/
    ],
    ["codegraph_node", { symbol: "Cart.total" }, /\n5\t {4}def total\(self\):\n6\t {8}return tax\(\)$/],
    ["codegraph_callers", { symbol: "tax" }, /has 1 call site.\nshop.py:6 in Cart.total \[exact\]: return tax\(\)$/],
    ["codegraph_callers", { symbol: "total" }, /names 2 symbols[^]*Cart.total[^]*Bill.total/],
    ["codegraph_callers", { symbol: "hush" }, /no symbol "hush"/],
    ["codegraph_callees", { symbol: "shop.py:6" }, /line 6 calls shop.py#tax/],
    ["codegraph_impact", { symbol: "tax" }, /Depth 2:\n.*test_total.*\nTest files among those shown: test_shop.py$/],
    ["outline", { path: "shop.py" }, /^shop.py\n1-6 class Cart\n {2}2-3 def size\(self\)\n/],
    ["outline", { path: "notes.txt" }, /has no outline/],
    ["read_file", { path: "shop.py", symbol: "size" }, /untrusted\)\n2\t {4}@property\n3\t.*return 1$/],
    ["read_file", { path: "shop.py", symbol: "total" }, /2 symbols named total[^]*Bill.total \(method, lines 9-9\)/],
    ["read_file", { path: "shop.py", symbol: "tux" }, /nearest are: tax/],
    ["read_file", { path: "notes.txt", symbol: "tax" }, /anchor_line/],
    [
      "file_info",
      { path: "shop.py" },
      /\nsymbols: class Cart \(line 1\), class Bill \(line 8\), function tax \(line 11\)\n/
    ]
  ])("%s %j", async (tool, args, expected) => {
    expect(await (await start(files, { inMemory, profile: "restricted" })).output(tool, args)).toMatch(expected)
  })

  it("the graph sees the agent's own edit", async () => {
    const { output } = await start(files, { inMemory })
    await output("codegraph_callers", { symbol: "tax" })
    await output("read_file", { path: "shop.py", symbol: "Bill" })
    await output("edit_file", { path: "shop.py", old_string: "total(self): ...", new_string: "total(self): tax()" })
    expect(await output("codegraph_callers", { symbol: "tax" })).toContain("shop.py:9 in Bill.total")
  })
})
