import { expect, it } from "vitest"
import { checkCalls, filesOf, open } from "./fixture.ts"

const withTypes = (code) => `//- m/A.java
package m;
public class A { public void run() {} public static A make() { return null; } }
//- m/B.java
package m;
public class B { public void run() {} }
//- m/Use.java
package m;
${code}`

it("imports: single, whole, static and nested, and full names", () =>
  checkCalls(withTypes(`import n.A;
import o.*;
import static n.A.Inner.deep;
import static o.C.*;
import java.util.List;
class Use {
  void f(A a, B b, C c, m.A own, List<A> list) {
    a.run(); // => n/A.java#A.run
    own.run(); // => m/A.java#A.run
    b.run(); // => m/B.java#B.run
    c.run(); help(); deep(); // => C.run, C.help, A.Inner.deep
    m.A.make(); // => A.make
    list.add(a); // => -
  }
}
//- n/A.java
package n;
public class A { public void run() {} public void add(A a) {} public static class Inner { public static void deep() {} } }
//- o/C.java
package o;
public class C { public void run() {} public static void help() {} }
class B { void run() {} }
`)))

it("shadowing: locals hide fields, inner classes outer ones, and a variable never hides a method", () =>
  checkCalls(withTypes(`class Use {
  A x;
  void go() {}
  void f(int go, Object o) {
    { B x = null; x.run(); } // => B.run
    x.run(); go(); // => A.run, Use.go
    B x = null;
    this.x.run(); // => A.run
    if (o instanceof B y) y.run(); // => B.run
    if (o instanceof A y) y.run(); // => A.run
    new Object() { A x; void g() { x.run(); } }; // => A.run
  }
  class Inner extends B {
    void go() { go(); run(); } // => Use.Inner.go, B.run
    void g() { Use.this.go(); f(1, 2); } // => Use.go, Use.f
  }
}
`)))

it("receivers: generics, lambdas, arrays, records and enums", () =>
  checkCalls(withTypes(`import java.util.*;
interface Maker<T> { void take(T t); }
record Pair(A left, B right) { Pair(A a) { this(a, null); } } // => Pair
enum Mode { ON; void flip() {} }
class Box<T> { T get() { return null; } void each(Maker<T> m) {} }
class Use extends Box<B> {
  <T extends A> void f(T t, Map<String, List<B>> map, A[][] grid, Pair pair, B... rest) {
    t.run(); get().run(); // => A.run, Box.get, B.run
    each(b -> b.run()); // => B.run, Box.each
    for (var b : map.get("")) b.run(); // => B.run
    map.values().stream().map(l -> l.get(0)).forEach(b -> b.run()); // => B.run
    grid[0][1].run(); rest[0].run(); // => A.run, B.run
    pair.right().run(); // => Pair.right, B.run
    Mode.valueOf("").flip(); // => Mode.flip
  }
}
`)))

it("overloads: by count and type, through bases, and in doubt when a type is unknown", () =>
  checkCalls(withTypes(`class Sub extends A {}
class Base { void p(long n) {} void p(A a) {} Base() {} Base(B b) {} }
class Use extends Base {
  void p(A a) {}
  void p(String s) {}
  void p(Object o) {}
  void p(String s, Object... rest) {}
  Use() { super(new B()); } // => B, Base.Base~2
  void f(Sub sub, java.io.File file) {
    p(1); // => Base.p
    p(sub); // => Use.p
    p("" + 1); // => Use.p~2
    p(file); // => Use.p~3
    p("", 1, 2); // => Use.p~4
    super.p(sub); // => Base.p~2
    p(file.getName()); // => Use.p~2?, Use.p~3?, Base.p?
  }
}
`)))

it("a method overrides only the overload with its parameters", async () => {
  const graph = open({
    files: filesOf(withTypes(`class Base { void p(int n) {} void p(A a) {} }
class Sub extends Base { void p(A a) {} }
class Use { void number(Base b) { b.p(1); } void object(Base b) { b.p(new A()); } }
`))
  })
  expect((await graph.callers("Sub.p")).items).toMatchObject([{ caller: { name: "object" }, via: "dispatch" }])
})

it("of two classes with one full name, the nearer counts", () =>
  checkCalls(withTypes(`class Use { void f(A a) { a.run(); } } // => m/A.java#A.run
//- copy/m/A.java
package m;
class A { void run() {} }
//- copy/m/Other.java
package m;
class Other { void f(A a) { a.run(); } } // => copy/m/A.java#A.run
`)))
