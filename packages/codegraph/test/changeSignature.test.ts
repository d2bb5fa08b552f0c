import { expect, it } from "vitest"
import { outcomeOf } from "./plans.ts"

const change = (symbol, parameters, text) => outcomeOf(text, (graph) => graph.changeSignature(symbol, parameters))

it("changes a TypeScript method with its interface, overrides, doc tags and calls", async () => {
  expect(
    await change(
      "Shape.draw",
      ["y", "x", { name: "pen", type: "Pen", value: "PEN", description: "What draws." }],
      `
//- shape.ts
export type Pen = string
export const PEN = "black"
export interface Shape {
  /**
   * @param x Across,
   *   from the left.
   * @param y Down.
   * @param old Unused.
   */
  draw(x: number, y: number, old?: boolean): number
}
//- dot.ts
import { type Shape } from "./shape"
export class Dot implements Shape {
  draw(a: number, b: number) { return a + b }
}
export class Blot extends Dot {
  draw(a: number, b: number) { return super.draw(a, b) }
}
export const use = (shape: Shape) =>
  shape.draw(
    1, // across
    shape.draw(2, 3, true),
  )
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to draw(y: number, x: number, pen: Pen): 3 declarations and 3 calls in 2 files: dot.ts, shape.ts.
    //- dot.ts
    import { type Shape, PEN } from "./shape"
    import type { Pen } from "./shape"
    export class Dot implements Shape {
      draw(b: number, a: number, pen: Pen) { return a + b }
    }
    export class Blot extends Dot {
      draw(b: number, a: number, pen: Pen) { return super.draw(b, a, pen) }
    }
    export const use = (shape: Shape) =>
      shape.draw(
        shape.draw(3, 2, PEN),
        1, // across
        PEN,
      )
    //- shape.ts
    export type Pen = string
    export const PEN = "black"
    export interface Shape {
      /**
       * @param y Down.
       * @param x Across,
       *   from the left.
       * @param pen What draws.
       */
      draw(y: number, x: number, pen: Pen): number
    }
    "
  `)
})

it("follows a function under other names, and fills the arguments that a call leaves out", async () => {
  expect(
    await change(
      "pad",
      ["text", "width", { name: "fill", value: '" "' }, "rest"],
      `
//- pad.js
export default function pad(text, width = 2, ...rest) { return [text, width, rest] }
export { pad as widen }
//- main.js
import other, { widen as w } from "./pad.js"
other("a")
w("a", 1, ...more)
w.call(null, "b", 3)
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to pad(text, width = 2, fill, ...rest): 1 declaration and 3 calls in 2 files: main.js, pad.js.
    //- main.js
    import other, { widen as w } from "./pad.js"
    other("a", undefined, " ")
    w("a", 1, " ", ...more)
    w.call(null, "b", 3, " ")
    //- pad.js
    export default function pad(text, width = 2, fill, ...rest) { return [text, width, rest] }
    export { pad as widen }
    "
  `)
})

it("changes a constructor in the calls of its class, of its heirs and of super", async () => {
  const parameters = ["b", "a", { name: "c", type: "int", value: "0" }]
  expect(
    await change(
      "A",
      parameters,
      `
//- a.ts
type int = number
class A { constructor(readonly a: int, b: string) {} }
class B extends A {}
class C extends B { constructor() { super(1, "c") } }
export const all = [new A(1, "a"), new B(1, "b"), new C() instanceof A]
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to A(b: string, readonly a: int, c: int): 1 declaration and 3 calls in 1 file: a.ts.
    //- a.ts
    type int = number
    class A { constructor(b: string, readonly a: int, c: int) {} }
    class B extends A {}
    class C extends B { constructor() { super("c", 1, 0) } }
    export const all = [new A("a", 1, 0), new B("b", 1, 0), new C() instanceof A]
    "
  `)
  expect(
    await change(
      "A.__init__",
      parameters,
      `
//- a.py
class A:
    def __init__(self, a, b): pass
    @classmethod
    def make(cls): return cls(1, b="m")
class B(A): pass
class C(B):
    def __init__(self):
        super().__init__(1, "c")
        A.__init__(self, 1, "d")
print(B(1, "b"), isinstance(C(), A))
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to __init__(self, b, a, c: int): 1 declaration and 4 calls in 1 file: a.py.
    //- a.py
    class A:
        def __init__(self, b, a, c: int): pass
        @classmethod
        def make(cls): return cls(a=1, b="m", c=0)
    class B(A): pass
    class C(B):
        def __init__(self):
            super().__init__("c", 1, 0)
            A.__init__(self, "d", 1, 0)
    print(B("b", 1, 0), isinstance(C(), A))
    "
  `)
  expect(
    await change(
      "A.java:2",
      parameters,
      `
//- A.java
class A {
  A(int a, String b) {}
  A() { this(1, "t"); }
  static class B extends A { B() { super(1, "s"); } }
  Object[] all = { new A(1, "a") {}, new A() };
}
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to A(String b, int a, int c): 1 declaration and 3 calls in 1 file: A.java.
    //- A.java
    class A {
      A(String b, int a, int c) {}
      A() { this("t", 1, 0); }
      static class B extends A { B() { super("s", 1, 0); } }
      Object[] all = { new A("a", 1, 0) {}, new A() };
    }
    "
  `)
})

it("passes Python's arguments by name where position would not do", async () => {
  expect(
    await change(
      "send",
      ["body", "to", "retries: int = 3", "urgent"],
      `
//- a.py
def send(to, body, copy=None, *, urgent=False):
    """Sends.

    Args:
        to: Whom.
        body: What,
            at length.
        copy: Unused.
        urgent: Whether now.
    """
    return to, body, urgent

send("a", "b", None)
send("a", body="b", copy=1, urgent=True)
send(first(), second())
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to send(body, to, retries: int = 3, *, urgent=False): 1 declaration and 3 calls in 1 file: a.py.
    //- a.py
    def send(body, to, retries: int = 3, *, urgent=False):
        """Sends.

        Args:
            body: What,
                at length.
            to: Whom.
            retries:
            urgent: Whether now.
        """
        return to, body, urgent

    send("b", "a")
    send(to="a", body="b", urgent=True)
    send(to=first(), body=second())
    "
  `)
})

it("changes Go's grouped parameters, interfaces and method expressions, and their imports", async () => {
  expect(
    await change(
      "Box.Put",
      [{ name: "ctx", type: "context.Context", value: "context.TODO()" }, "b", "a", "more"],
      `
//- a.go
package a

import (
	"io"
)

type Putter interface{ Put(int, int, io.Reader, ...string) }
type Box struct{}

func (Box) Put(a, b int, r io.Reader, more ...string) {}
func use(p Putter, names []string) {
	p.Put(1, 2, nil, names...)
	Box.Put(Box{}, 1, 2, nil)
}
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to Put(ctx context.Context, b, a int, more ...string): 2 declarations and 2 calls in 1 file: a.go.
    //- a.go
    package a

    import (
    	"context"
    )

    type Putter interface{ Put(context.Context, int, int, ...string) }
    type Box struct{}

    func (Box) Put(ctx context.Context, b, a int, more ...string) {}
    func use(p Putter, names []string) {
    	p.Put(context.TODO(), 2, 1, names...)
    	Box.Put(Box{}, context.TODO(), 2, 1)
    }
    "
  `)
})

it("changes one Java overload, and what overrides it", async () => {
  expect(
    await change(
      "A.java:7",
      ["name", "size", "List<String> tags = null"],
      `
//- A.java
class A {
  /**
   * @param size the size
   * @param name the name
   * @return nothing
   */
  void put(final int size, final String name) {}
  void put(String name, String other) { put(1, name); put(name, other); }
}
//- B.java
class B extends A {
  @Override void put(int n, String s) { super.put(n, s); }
}
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to put(final String name, final int size, final List<String> tags): 2 declarations and 2 calls in 2 files: A.java, B.java.
    //- A.java
    import java.util.List;
    class A {
      /**
       * @param name the name
       * @param size the size
       * @param tags
       * @return nothing
       */
      void put(final String name, final int size, final List<String> tags) {}
      void put(String name, String other) { put(name, 1, null); put(name, other); }
    }
    //- B.java
    import java.util.List;
    class B extends A {
      @Override void put(String s, int n, List<String> tags) { super.put(s, n, tags); }
    }
    "
  `)
})

it("changes a Rust trait's method in impls, full paths and macros", async () => {
  expect(
    await change(
      "Area.scale",
      ["&self", "y", "x", "exact: bool = true"],
      `
//- src/lib.rs
pub trait Area { fn scale(&self, x: u8, y: u8) -> u8; }
pub struct Dot;
impl Area for Dot { fn scale(&self, mut x: u8, _: u8) -> u8 { x } }
fn f(dot: Dot) {
    Dot::scale(&dot, 1, 2);
    <Dot as Area>::scale(&dot, 1, 2);
    assert_eq!(dot.scale(1, dot.scale(2, 3)), 4);
}
`
    )
  ).toMatchInlineSnapshot(`
    "Changed to scale(&self, y: u8, x: u8, exact: bool): 2 declarations and 4 calls in 1 file: src/lib.rs.
    //- src/lib.rs
    pub trait Area { fn scale(&self, y: u8, x: u8, exact: bool) -> u8; }
    pub struct Dot;
    impl Area for Dot { fn scale(&self, _: u8, mut x: u8, exact: bool) -> u8 { x } }
    fn f(dot: Dot) {
        Dot::scale(&dot, 2, 1, true);
        <Dot as Area>::scale(&dot, 2, 1, true);
        assert_eq!(dot.scale(dot.scale(3, 2, true), 1, true), 4);
    }
    "
  `)
})

it("lists the calls on values of no known type", async () => {
  expect(await change("A.put", ["b", "a"], "//- a.py\nclass A:\n  def put(self, a, b): pass\ndef f(x): x.put(1, 2)\n"))
    .toMatch(/a.py:3:\d+ \[untyped\]/)
})

it.each([
  [
    "//- a.py\nclass A:\n  def stow(self, a, b): pass\ndef make(f) -> A: return A()\n@make\ndef x(): pass\nx.stow(1, 2)\n",
    /inference, in untyped code: a.py:6[^]*x.stow\(2, 1\)/
  ],
  [
    "//- a.js\nclass A { stow(a, b) {} }\nfunction f(x) { x.stow(1, 2) }\nf(new A())\n",
    /inference, in untyped code: a.js:2[^]*x.stow\(2, 1\)/
  ],
  [
    "//- a.py\nclass A:\n  def stow(self, a, b): pass\nclass B:\n  def stow(self, a, b): pass\ndef f(x): x.stow(1, 2)\nf(A())\nf(B())\n",
    /Nothing was changed. Untyped code probably means this stow/
  ]
])("changes, or refuses, the untyped calls that inference speaks for (%#)", async (text, outcome) => {
  expect(await change("A.stow", ["b", "a"], text)).toMatch(outcome)
})

const TS = "//- a.ts\nexport function f(a: number, b: number) { return a }\n"

it.each([
  ["f", ["b"], TS, /a is still used/],
  ["f", ["a"], `${TS}f(1, next())`, /dropped may have a side effect/],
  ["f", ["b", "a"], `${TS}f(next(), next())`, /in another order/],
  ["f", ["b", "a"], `${TS}let n = 0\nconst next = () => ++n\nf(n, next())`, /in another order/],
  ["f", ["b", "a"], `${TS}f(...pair)`, /spreads its arguments/],
  ["f", ["b", "a"], `${TS}list.reduce(f)`, /used as a value/],
  ["f", ["a", "b", "c = 1"], `${TS}list.map(f)`, /used as a value/],
  ["f", ["a", "b", "c"], TS, /c is new, so give the value.*It has: a, b/],
  ["f", ["a", "a"], TS, /twice/],
  ["f", ["a", "b", { name: "c", type: "number", value: "missing" }], `${TS}f(1, 2)`, /missing would mean nothing/],
  ["f", ["a", "n = 1"], "//- a.ts\nconst n = 2\nexport const f = (a: number) => a + n\n", /name n is taken/],
  ["f", ["b", "a"], "//- a.js\nfunction f(a, b) { return arguments[0] }\n", /arguments/],
  ["f", ["b", "a"], "//- a.py\n@route\ndef f(a, b): pass\n", /@route may call it/],
  ["f", ["b", "a"], "//- a.py\ndef f(a, b=1): pass\n", /cannot follow b/],
  ["f", [], "//- a.go\npackage a\nfunc f(a int) {}\nfunc g() {\nn := 1\nf(n)\n}\n", /Nothing would use n/],
  ["f", ["b", "a"], "//- a.go\npackage a\nfunc f(a, b int) {}\nfunc g() { f(pair()) }\n", /one argument for each/],
  ["A.java:2", ["a"], "//- A.java\nclass A {\nvoid f(int a, int b) {}\nvoid f(long a) {}\n}", /this overload as well/],
  ["I.f", [], "//- I.java\ninterface I { void f(int a); I ONE = a -> {}; }", /lambda/],
  ["equals", [], "//- A.java\nclass A { public boolean equals(Object o) { return true; } }", /Java itself/],
  ["f", [], '//- src/lib.rs\nfn f(a: u8) { println!("{a}"); }', /a is still used/]
])("refuses %s%j, case %#", async (symbol, parameters, text, reason) => {
  expect(await change(symbol, parameters, text)).toMatch(new RegExp(`^Nothing was changed.*${reason.source}`))
})

it("wraps a Go function, and a Java method reference, that is passed as a value", async () => {
  expect(await change("f", ["b", "a"], "//- a.go\npackage a\nfunc f(a int, b string) int { return a }\nvar g = f\n"))
    .toContain("var g = func(a int, b string) int { return f(b, a) }")
  expect(await change("A.f", ["int n = 1"], "//- A.java\nclass A { void f() {} Runnable r = this::f; }"))
    .toContain("Runnable r = () -> this.f(1);")
})

it("mends the links of Javadoc, and the overrides of a generic method", async () => {
  const outcome = await change(
    "A.f",
    ["b", "a"],
    `
//- A.java
/** {@link #f(List, int)} */
abstract class A { abstract <T> void f(List<T> a, int b); }
class B extends A { @Override <U> void f(List<U> a, int b) {} private void f() {} }
`
  )
  expect(outcome).toContain("{@link #f(int, List)}")
  expect(outcome).toContain("void f(int b, List<U> a)")
})

it("names a Java argument before the call, to keep the order of evaluation", async () => {
  const text = (statement) =>
    `//- A.java\nclass A {\n  static int f(int a, long b) { return a; }\n  int g(int a) {\n    ${statement}\n    return 0;\n  }\n}\n`
  expect(await change("A.f", ["b", "a"], text("a = f(one(), two());\n    f(one(), two());")))
    .toContain("    int a2 = one();\n    a = f(two(), a2);\n    int a3 = one();\n    f(two(), a3);\n")
  for (const statement of ["if (a > 0) f(one(), two());", "a = three() + f(one(), two());"]) {
    expect(await change("A.f", ["b", "a"], text(statement))).toMatch(/in another order/)
  }
})
