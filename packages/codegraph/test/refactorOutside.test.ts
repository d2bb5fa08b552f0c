import { describe, expect, it } from "vitest"
import { outcomeOf } from "./plans.ts"
import { checkRefused, checkRename } from "./renaming.ts"

const refuses = (text, cases) =>
  it.each(cases)("refuses %s", (_, symbol, reason, name = "other") => checkRefused(symbol, name, text, reason))

describe("a Java method that a library's base may declare", () => {
  refuses(
    `
//- Ovens.java
import kitchen.Appliance;
class Oven extends Appliance {
  public void preheat() {}
  @Override public String toString() { preheat(); return ""; }
  Runnable timer = new Runnable() { @Override public void run() {} };
}
class Grill extends Appliance {
  @Override public void plugIn() { cancel(); onSpark(); }
  public void cancel() {}
  public void onSpark() {}
  public void descale() {}
}
interface Tap extends AutoCloseable { void close(); }
interface Valve { void run(); }
class Pump implements Valve, Runnable { @Override public void run() {} }
class Burnt extends RuntimeException { public String why() { return ""; } }
interface Counted { int size(); }
class Tray extends java.util.ArrayList<String> implements Counted {}
interface Named { String name(); }
enum Heat implements Named { LOW }
interface Bell { void chime(int times); }
class Timer extends Appliance implements Bell {
  @Override public void chime(int times) {}
  @Override public void chime(String tune) {}
}
interface Menu extends kitchen.Book { void note(int page); void note(long page); static void on(Menu m) { m.note(1); } }
`,
    [
      ["one in a class that marks no override", "Oven.preheat", /marks no override/],
      ["a well-known name beside marked ones", "Grill.cancel", /outside the project/],
      ["a listener's name", "Grill.onSpark", /outside the project/],
      ["one that nothing calls", "Grill.descale", /outside the project/],
      ["one that an interface repeats", "Tap.close", /outside the project/],
      ["one that implements the project's interface too", "Valve.run", /outside the project/],
      ["a name that would make it an override", "Burnt.why", /would override getMessage/, "getMessage"],
      ["one that a class implements by inheriting it", "Counted.size", /Tray in Ovens.java has its size from a base/],
      ["one with an overload that overrides a library's", "Bell.chime", /outside the project/],
      ["overloads in an interface", "Ovens.java:26:note", /may share its name/],
      ["one that an enum has by itself", "Named.name", /Heat in Ovens.java/]
    ]
  )

  it.each([
    ["Burnt.code", `class Fault extends Exception {}\nclass Burnt extends Fault { public int «code»() { return 1; } }`],
    ["Dish.getName", `class Dish implements java.io.Serializable { public String «getName»() { return ""; } }`],
    ["Grill.sear", `class Grill extends lib.Base { @Override public void on() { «sear»(); } public void «sear»() {} }`],
    [
      "Pot.fill",
      `interface Pot<T> { void «fill»(T with, int... cups); }
class Urn extends lib.Base implements Pot<String> {
  @Override public void «fill»(final String with, int... cups) { if (cups.length > 0) «fill»(with); }
}`
    ],
    [
      "Hot.glow",
      `interface Hot { void «glow»(); }
class Coil { public void «glow»() {} }
class Ring extends Coil implements Hot {}
abstract class Plate extends lib.Base implements Hot {}
enum Lamp implements Hot {
  RED { public void «glow»() {} }
}`
    ]
  ])("renames %s, which no such base has", (symbol, code) => checkRename(symbol, "other", `//- A.java\n${code}\n`))
})

describe("a TypeScript interface", () => {
  refuses(
    `
//- a.ts
import { Emitter } from "events"
export interface Noisy { announce(): void }
export class Bell extends Emitter implements Noisy {}
`,
    [["a member that a class inherits from a library", "Noisy.announce", /Bell in a.ts has its announce/]]
  )
})

describe("a Python method that a library may call", () => {
  refuses(
    `
//- a.py
class Proxy:
    def __getattr__(self, key): return getattr(self.inner, key)
class Meter(Proxy):
    def rewind(self): return getattr(self.inner, "rewind")()
    def drain(self): self.rewind()
class Sink:
    def flush(self): pass
    def seekable(self): return False
Sink().seekable()
`,
    [
      ["one that a wrapper hands on", "Meter.rewind", /object that its class wraps/],
      ["one of a wrapper that nothing calls", "Meter.drain", /object that its class wraps/],
      ["a file's method that nothing calls", "Sink.flush", /method of files/],
      ["a method that only files have", "Sink.seekable", /method of files/]
    ]
  )
})

describe("Python's strings that name code", () => {
  const shop = `
//- shop/__init__.py
//- shop/till.py
class Till:
    def ring_up(self, price): pass
class Phone:
    def ring_up(self, number): pass
def tally(prices): pass
`

  it("follow a method that a test replaces", () =>
    checkRename(
      "Till.ring_up",
      "other",
      `${shop.replace("ring_up", "«ring_up»")}//- test_till.py
from unittest import mock
from shop import till
@mock.patch("shop.till.Till.«ring_up»")
@mock.patch("shop.till.Phone.ring_up")
@mock.patch.object(till.Till, "«ring_up»")
def test_it(monkeypatch, mocker, thing):
    monkeypatch.setattr("shop.till.Till.«ring_up»", print)
    one = till.Till()
    mocker.spy(one, "«ring_up»")
    monkeypatch.setattr(thing, "ring_up", print) # ¿
    print("shop.till.Till.ring_up") # ¿
`
    ))

  it("follow a function into a program that imports it", () =>
    checkRename(
      "tally",
      "other",
      `${shop.replace("tally", "«tally»")}//- test_till.py
WHOLE = "import shop.till; shop.till.«tally»([])"
PART = b"""\\
from shop.till import Till, «tally»
«tally»([])
print("tally") # ¿
"""
ALIEN = "from votes import tally; tally()" # ¿
`
    ))

  it.each([
    "from shop.till import Till, tally",
    "import shop.till; shop.till.tally([])",
    "from shop import till; till.tally([])"
  ])("stop the move of a symbol, and are listed by that of a file: %s", async (program) => {
    const text = `${shop}//- test_till.py\n"""\n${program}\n"""\nrun("${program}")\n`
    const moving = (symbol) => outcomeOf(text, (graph) => graph.moveSymbol(symbol, "shop/sums.py"))
    expect(await moving("tally")).toMatch(/^Nothing.*program in a string.*\ntest_till.py:4:6/)
    expect(await moving("Phone")).toMatch(/^Moved/)
    expect(await outcomeOf(text, (graph) => graph.mendImports("shop/till.py", "shop/desk.py"))).toMatch(
      /test_till.py:4:6/
    )
  })

  it.each([
    [`monkeypatch.setattr("shop.till.tally", lambda prices: 0)`, /old parameters/],
    [`def fake(prices): pass\nmonkeypatch.setattr(till, "tally", fake)`, /old parameters/],
    [`run("import shop.till; shop.till.tally([])")`, /old parameters/],
    [`monkeypatch.setattr("shop.till.tally", lambda *args: 0)`, /^Changed[^]*test_till.py:2:\d+ \[string\]/]
  ])("are heeded by a change of signature: %s", async (code, outcome) => {
    const text = `${shop}//- test_till.py\nfrom shop import till\n${code}\n`
    const change = (graph) => graph.changeSignature("tally", ["prices", { name: "tax", value: "0" }])
    expect(await outcomeOf(text, change)).toMatch(outcome)
  })
})
