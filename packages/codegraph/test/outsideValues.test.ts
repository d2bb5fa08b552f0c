import { expect, it } from "vitest"
import { outcomeOf } from "./plans.ts"

const OUTSIDE = /uses a value from outside the project as this type/
const renamed = (symbol, text) => outcomeOf(text, (graph) => graph.rename(symbol, "Other"))

const go = (code) => `
//- go.mod
module shop
//- sink.go
package shop
type Sink interface { Drain(n int) error }
type Fake struct{}
func (Fake) Drain(n int) error { return nil }
type Tap struct { Size int; Out Sink }
func Pour(n int, to ...Sink) {}
//- use.go
package shop
import "example.com/pipe"
${code}
`

it.each([
  "func f(w any) { s, ok := w.(Sink); if !ok { s = pipe.New(w) } }",
  "var s Sink = pipe.Default",
  "func f() { var s Sink = &pipe.Pipe{} }",
  "func f(p *pipe.Pipe) { Pour(1, Fake{}, p) }",
  "func f() (Sink, error) { return pipe.New(), nil }",
  "func f() (Sink, error) { return pipe.Open() }",
  "var t = Tap{Out: pipe.New()}",
  "var t = Tap{1, pipe.New()}",
  "func f(t *Tap) { t.Out = pipe.New() }",
  "var all = []Sink{pipe.New()}",
  `var all = map[string]Sink{"a": pipe.New()}`,
  "func f(all []Sink) { all = append(all, pipe.New()) }",
  "func f(c chan Sink) { c <- pipe.New() }",
  "var s = Sink(pipe.New())",
  "type Wrap struct{ *pipe.Pipe }\nvar s Sink = Wrap{}"
])("refuses to rename the method of a Go interface after %s", async (code) => {
  expect(await renamed("Sink.Drain", go(code))).toMatch(OUTSIDE)
})

it("refuses a change of signature likewise", async () => {
  expect(await outcomeOf(go("var s Sink = pipe.New()"), (graph) => graph.changeSignature("Sink.Drain", [])))
    .toMatch(OUTSIDE)
})

it("refuses where a Go assertion can only hold for a type from outside", async () => {
  const text = "//- a.go\npackage a\ntype Sink interface { Drain() }\nfunc f(w any) { w.(Sink).Drain() }\n"
  expect(await renamed("Sink.Drain", text)).toMatch(OUTSIDE)
})

it("renames the method of a Go interface that only the project's values are used as", async () => {
  const code = `func f(w any) (Sink, error) {
  Pour(pipe.Size(), w.(Sink), nil)
  _ = Tap{pipe.Size(), Fake{}}
  return Fake{}, pipe.Err
}`
  expect(await renamed("Sink.Drain", go(code))).toMatch(/^Renamed/)
})

const script = (code) => `
//- sink.ts
export interface Sink { drain(): void; level: number }
export const pour = (sink: Sink) => sink.drain()
//- use.ts
import { pour } from "./sink"
import { Pipe, shared } from "pipe"
${code}
`

const python = (code) => `
//- sink.py
from typing import Protocol
class Sink(Protocol):
    def drain(self): ...
def pour(sink: Sink): sink.drain()
//- use.py
from unittest.mock import Mock
import pipe
from sink import Sink, pour
${code}
`

it.each([
  ["drain", script("pour(shared)"), OUTSIDE],
  ["level", script("pour(new Pipe())"), OUTSIDE],
  ["level", script(`pour(JSON.parse(""))`), /^Renamed/],
  ["drain", script("export const f = (x: any) => pour(x)"), /^Renamed/],
  ["drain", python("pour(pipe.Pipe())"), OUTSIDE],
  ["drain", python("pour(sink=pipe.shared)"), OUTSIDE],
  ["drain", python("out: Sink = pipe.Pipe()"), OUTSIDE],
  ["drain", python("def make() -> Sink: return pipe.Pipe()"), OUTSIDE],
  ["drain", python("pour(Mock())"), /^Renamed/]
])("weighs what is used as an interface or a protocol with %s (%#)", async (member, text, outcome) => {
  expect(await renamed(`Sink.${member}`, text)).toMatch(outcome)
})
