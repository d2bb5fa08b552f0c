import { expect, it } from "vitest"
import { checkCalls, filesOf, open } from "./fixture.ts"

const withTypes = (code) => `//- Cargo.toml
[package]
name = "my-lib"
//- src/lib.rs
mod types;
mod user;
pub use types::*;
//- src/types.rs
pub struct A;
pub struct B(pub A);
impl A { pub fn run(&self) {} }
impl B { pub fn run(&self) {} }
pub fn make() -> Result<B, A> { todo!() }
//- src/user.rs
use crate::*;
${code}`

it("imports: renames, globs, paths, other crates, and a module and a function of one name", () =>
  checkCalls(withTypes(`use super::types::{self as t, A as Other};
use std::mem::swap;
mod parse;
#[path = "odd.rs"] mod even;
use parse::parse;
fn f(a: Other) {
    a.run(); t::make(); // => A.run, make
    parse(); parse::more(); even::half(); // => parse, more, half
    swap(); Vec::new(); // => -
}
//- src/user/parse.rs
pub fn parse() { super::f() } // => f
pub fn more() { crate::make(); } // => make
pub fn swap() {}
//- src/odd.rs
pub fn half() {}
//- tests/all.rs
mod common;
fn test() { my_lib::make(); common::set_up() } // => make, set_up
//- tests/common/mod.rs
pub fn set_up() { crate::test() } // => test
//- app/Cargo.toml
[package]
name = "app"
[dependencies]
base = { path = "..", package = "my-lib" }
//- app/src/main.rs
fn main() { base::make(); } // => make
`)))

it("shadowing: let, patterns, closures and the items of a block", () =>
  checkCalls(withTypes(`fn f(x: B) {
    { let x = x.0; x.run(); } // => A.run
    x.run(); // => B.run
    if let B(x) = x { x.run() } // => A.run
    else { x.run() } // => B.run
    { make(); fn make() {} } // => f.make
    let make = make(); // => make
    make(); // => -
}
`)))

it("receivers: results, patterns, iterators, pointers and macro arguments", () =>
  checkCalls(withTypes(`enum E<T> { One(u8, T), Two { b: B } }
struct Wrap(B);
impl std::ops::Deref for Wrap { type Target = B; }
async fn later() -> A {}
async fn f(e: E<A>, list: Vec<B>, map: std::collections::HashMap<u8, A>, shared: Arc<Mutex<A>>, w: Wrap) {
    make()?.run(); // => make, B.run
    if let Err(a) = make() { a.run() } // => make, A.run
    match e { E::One(_, a) => a.run(), E::Two { b } => b.run() } // => A.run, B.run
    list.iter().map(|b| &b.0).enumerate().for_each(|(_, a)| a.run()); // => A.run
    for (_, a) in &map { a.run() } // => A.run
    shared.lock().unwrap().run(); w.run(); // => A.run, B.run
    later().await.run(); // => later, A.run
    assert_eq!(1,
        list[0].clone().run(), "make()"); // => B.run
    E::One(1, A); // => E.One
}
`)))

const TRAITS = withTypes(`trait Source { type Out; fn get(&self) -> Self::Out; fn twice(&self) {} }
impl Source for A { type Out = B; fn get(&self) -> B { B(A) } }
trait Loud { fn shout(&self) {} }
impl Loud for str {}
trait Extra { fn extra(&self) {} }
impl<T: Source> Extra for T {}
impl From<u8> for B { fn from(n: u8) -> B {} }
impl From<A> for B { fn from(a: A) -> B {} }
impl From<A> for String { fn from(a: A) -> String {} }
fn generic<S>(s: S) where S: Source<Out = A> { s.get().run() } // => Source.get, A.run
fn f(a: A, b: B) {
    a.twice(); "".shout(); a.extra(); // => Source.twice, Loud.shout?, Extra.extra
    b.extra(); String::from(""); // => -
    B::from(a); // => B.from~2
    String::from(a); // => String.from
}
`)

it("traits: defaults, associated types, impls for outside types and for all types", () => checkCalls(TRAITS))

it("a call through a trait reaches its impls", async () => {
  const { items } = await open({ files: filesOf(TRAITS) }).callers("A.get")
  expect(items).toMatchObject([{ caller: { name: "generic" }, via: "dispatch" }])
})

it("types that come from elsewhere: a later use, the expected type, a default and an unwrapping macro", () =>
  checkCalls(withTypes(`macro_rules! tri { ($e:expr) => { match $e { Ok(v) => v, Err(e) => return Err(e) } } }
type Res<T, E = A> = Result<T, E>;
impl Default for A { fn default() -> A { A } }
struct Walk;
impl Iterator for Walk { type Item = B; }
impl ExactSizeIterator for Walk {}
fn f(r: Res<B>) -> A {
    let mut list = Vec::new();
    list.push(A);
    list[0].run(); // => A.run
    r.map_err(|e| e.run()); // => A.run
    tri!(r).run(); // => tri, B.run
    Walk.for_each(|b| b.run()); // => B.run
    Default::default() // => A.default
}
`)))

it("of items for several systems, that for Linux counts", () =>
  checkCalls(withTypes(`#[cfg(windows)] #[path = "win.rs"] mod sys;
#[cfg(unix)] #[path = "unix.rs"] mod sys;
fn f() { sys::open() } // => src/unix.rs#open
//- src/win.rs
pub fn open() {}
//- src/unix.rs
pub fn open() {}
`)))

it("items that a macro is given are declared", () =>
  checkCalls(withTypes(`macro_rules! gated { ($($i:item)*) => { $($i)* } }
gated! { fn one() {} }
cfg_if::cfg_if! { if #[cfg(unix)] { fn two() {} } else { fn three() {} } }
own! { trait Odd { @section fn odd(&self); } }
fn g(x: &dyn Odd) { x.odd() } // => Odd.odd
fn f() { one(); two(); three(); gated!() } // => one, two, three, gated
`)))
