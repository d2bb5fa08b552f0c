import { it } from "vitest"
import { checkCalls } from "./fixture.ts"

const withTypes = (code) => `//- go.mod
module example.test/m
//- types.go
package m
type A struct{}
type B struct{}
func (A) Run() {}
func (*B) Run() {}
func Both() (*A, *B, error) { return nil, nil, nil }
//- use.go
package m
${code}`

it("scopes: a name holds from its declaration to the end of its block", () =>
  checkCalls(withTypes(`func next(a A) *B { return nil }
func f(x A) {
	if x := next(x); x != nil {
		x.Run() // => B.Run
	}
	x.Run() // => A.Run
	next := func() {}
	next() // => -
}
`)))

it("receivers: results, ranges, channels, switches and conversions", () =>
  checkCalls(withTypes(`type List []*A
type Maker func() *B
func f(list List, byName map[string]B, in <-chan A, any interface{}, maker Maker) {
	a, b, _ := Both()
	a.Run(); b.Run() // => A.Run, B.Run
	for _, each := range append(list, nil)[1:] { each.Run() } // => A.Run
	if found, ok := byName[""]; ok { found.Run() } // => B.Run
	for each := range in { each.Run() } // => A.Run
	select {
	case got := <-in: got.Run() // => A.Run
	}
	switch v := any.(type) {
	case *B: v.Run() // => B.Run
	}
	maker().Run() // => B.Run
	List(nil)[0].Run() // => A.Run
	new(B).Run(); A.Run(*a) // => B.Run, A.Run
	for _, row := range []struct{ b B }{} { row.b.Run() } // => B.Run
}
`)))

it("generics", () =>
  checkCalls(withTypes(`type Stack[T any] struct{ items []T }
func (s *Stack[E]) Pop() E { return s.items[0] }
func First[T any](items []T) T { return items[0] }
func Zero[T any](n int) (zero T) { return }
type Runner interface{ Run() }
func Start[R Runner](r R) { r.Run() } // => Runner.Run
func f(s Stack[*B], list []A) {
	s.Pop().Run() // => Stack.Pop, B.Run
	First(list).Run() // => First, A.Run
	Zero[B](1).Run() // => Zero, B.Run
}
`)))

it("packages: external tests, dot imports, other modules and build variants", () =>
  checkCalls(withTypes(`import "example.test/other/util"
func f() { open(); util.Help() } // => open_linux.go#open, Help
//- open_linux.go
package m
func open() {}
//- open_windows.go
package m
func open() {}
//- use_windows.go
package m
func g() { open() } // => open_windows.go#open
//- m_test.go
package m_test
import . "example.test/m"
func Test() { Both() } // => Both
//- tools/go.mod
module example.test/other
//- tools/util/util.go
package util
func Help() {}
`)))

it("the standard library's generics, and an outside type that is embedded nearer", () =>
  checkCalls(withTypes(`import ("iter"; "slices"; "sync"; "sync/atomic")
type Inner struct{ A }
type Outer struct { Inner; sync.Mutex }
func f(seq iter.Seq[B], p *atomic.Pointer[B], list []A, o Outer) {
	for b := range seq { b.Run() } // => B.Run
	p.Load().Run() // => B.Run
	slices.Clone(list)[0].Run() // => A.Run
	o.Run() // => A.Run?
}
`)))
