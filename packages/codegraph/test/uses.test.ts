import { formatCallers, formatImpact } from "@mortise/codegraph/text"
import { describe, expect, it } from "vitest"
import { filesOf, open } from "./fixture.ts"

/** Each case is a symbol, and the names of symbols that must be among what it reaches in one step. */
const check = (language: string, project, cases) =>
  it.each(Object.entries(cases))(`in ${language}, %s reaches %s`, async (symbol, users) => {
    const graph = open({ files: filesOf(project) })
    const reached = (await graph.impact(symbol, { depth: 1 })).items.map(({ symbol: { name } }) => name)
    expect(reached).toEqual(expect.arrayContaining(users.split(" ")))
    expect(reached).not.toContain("idle")
  })

check(
  "TypeScript",
  `
//- a.ts
export type Id = string
export type Point = { x: number }
export interface User { email: string }
export const LIMIT = 3
export const ALIAS = LIMIT
export let counter = 0
export enum Color { Red, Green = 2 }
export class Box { size = 0; static count = 0; constructor(readonly label: string) {} }
export const config = { retries: 1 }
//- global.d.ts
interface Session { token: string }
//- augment.ts
export {}
declare global { type Money = number }
//- b.ts
import * as a from "./a"
import { ALIAS, Box, Color, config, counter, type Id, LIMIT as MAX, type Point, type User } from "./a"
export function typed(id: Id) {}
export type Ids = Array<Id>
export function cast(it: unknown) { return it as User }
export function limited() { return MAX }
export function qualified() { return a.LIMIT }
export function aliased() { return ALIAS }
export function counted() { return \`\${counter}\` }
export function painted(color: Color) {}
export function red() { return Color.Red }
export function mailed(user: User) { return user.email }
export function unpacked({ email }: User) { return email }
export function built(): User { return { email: "" } }
export function indexed(email: User["email"]) {}
export function resized(box: Box) { box.size = 1 }
export function labelled(boxes: Box[]) { return boxes.map((box) => box.label) }
export function total() { return Box.count }
export function retried() { return config.retries }
export function moved(point: Point) { return point.x }
export function signed(session: Session, price: Money) {}
export function idle(other: { size: number; email: string }) { return other.size + other.email }
`,
  {
    Id: "typed Ids",
    User: "cast mailed",
    LIMIT: "limited qualified ALIAS",
    ALIAS: "aliased",
    counter: "counted",
    Color: "painted red",
    "Color.Red": "red",
    "User.email": "mailed unpacked built indexed",
    "Box.size": "resized",
    "Box.label": "labelled",
    "Box.count": "total",
    config: "retried",
    Point: "moved",
    "Point.x": "moved",
    Session: "signed",
    Money: "signed"
  }
)

check(
  "JavaScript",
  `
//- a.js
const LIMIT = 3
class Box { constructor() { this.width = 0 } }
module.exports = { LIMIT, Box }
//- b.js
const { LIMIT, Box } = require("./a")
function limited() { return LIMIT }
function measured() { const box = new Box(); return box.width }
function untyped(box) { return box.width }
//- first.js
var SHARED = 1
//- second.js
function sharing() { return SHARED }
`,
  { "a.js#LIMIT": "limited", "Box.width": "measured untyped", SHARED: "sharing" }
)

check(
  "Python",
  `
//- a.py
from dataclasses import dataclass
from enum import Enum
LIMIT = 3
ALIAS = LIMIT
Id = int
Ids = list[int]
class Color(Enum):
  RED = 1
@dataclass
class User:
  email: str
class Box:
  def __init__(self):
    self.width = 0
//- b.py
import a
from a import ALIAS, LIMIT, Box, Color, Id, Ids, User
def limited(n=LIMIT): ...
def qualified(): return f"{a.LIMIT}"
def aliased(): return ALIAS
def typed(it: Id, all: Ids): ...
def quoted(user: "User"): ...
def painted(color: Color): ...
def red(): return Color.RED
def mailed(user: User): return user.email
def built(): return User(email="")
def resized(box: Box): box.width = 1
def untyped(box): return box.width
def caught():
  try: ...
  except Box: ...
def matched(color):
  match color:
    case Color.RED: ...
def idle(text: str): return text.width
`,
  {
    LIMIT: "limited qualified",
    ALIAS: "aliased",
    Id: "typed",
    Ids: "typed",
    User: "quoted mailed built",
    Color: "painted red",
    "Color.RED": "red matched",
    Box: "caught",
    "User.email": "mailed built",
    "Box.width": "resized untyped"
  }
)

check(
  "Go",
  `
//- go.mod
module m
//- a/a.go
package a
const Limit = 3
var Counter int
type Color int
const (
  Red Color = iota
  Green
)
type ID = string
type User struct { Email string }
//- b/b.go
package b
import "m/a"
func limited() int { return a.Limit }
func sized() { var _ [a.Limit]int }
func counted() { a.Counter++ }
func painted(c a.Color) {}
func green(c int) { switch c { case a.Green: } }
func typed(id a.ID) {}
func mailed(u *a.User) string { return u.Email }
func built() any { return a.User{Email: ""} }
`,
  {
    Limit: "limited sized",
    Counter: "counted",
    Color: "painted",
    Green: "green",
    ID: "typed",
    User: "mailed built",
    "User.Email": "mailed built"
  }
)

check(
  "Java",
  `
//- p/User.java
package p;
public class User { public static final int LIMIT = 3; public String email; }
//- p/Color.java
package p;
public enum Color { RED, GREEN }
//- p/Shape.java
package p;
public interface Shape {}
//- q/B.java
package q;
import p.*;
import static p.User.LIMIT;
class B {
  int limited() { return LIMIT; }
  int qualified() { return User.LIMIT; }
  String mailed(User user) { return user.email; }
  void painted(Color color) {}
  Object red() { return Color.RED; }
  void switched(Color color) { switch (color) { case GREEN: break; } }
  void typed(java.util.List<Shape> all) {}
}
`,
  {
    "User.LIMIT": "limited qualified",
    "User.email": "mailed",
    "p/Color.java#Color": "painted red",
    "Color.RED": "red",
    "Color.GREEN": "switched",
    "p/Shape.java#Shape": "typed"
  }
)

check(
  "Rust",
  `
//- src/lib.rs
mod a; mod b;
//- src/a.rs
pub const LIMIT: usize = 3;
pub static COUNTER: u8 = 0;
pub type Id = u8;
pub enum Color { Red, Green }
pub struct User { pub email: String }
//- src/b.rs
use crate::a::{self, Color, Id, User, COUNTER, LIMIT};
fn limited() -> usize { LIMIT }
fn qualified() -> usize { a::LIMIT }
fn sized(all: [u8; LIMIT]) {}
fn printed() { println!("{}", COUNTER); }
fn typed(id: Id) {}
fn painted(color: Color) {}
fn red() -> u8 { Color::Red as u8 }
fn matched(color: Color) { match color { Color::Green => {}, _ => {} } }
fn mailed(user: &User) -> usize { user.email.len() }
fn built() -> User { User { email: String::new() } }
fn unpacked(user: User) { let User { email } = user; }
`,
  {
    LIMIT: "limited qualified sized",
    COUNTER: "printed",
    Id: "typed",
    Color: "painted red",
    "Color.Red": "red",
    "Color.Green": "matched",
    "User.email": "mailed built unpacked"
  }
)

check(
  "C",
  `
//- a.h
#define LIMIT 3
typedef int Id;
enum Color { RED, GREEN };
struct User { int age; };
extern int counter;
//- a.c
#include "a.h"
int counter = 0;
//- b.c
#include "a.h"
int limited(void) { return LIMIT; }
void sized(void) { int all[LIMIT]; }
void typed(Id id) {}
void painted(enum Color color) {}
int red(void) { return RED; }
int aged(struct User *user) { return user->age; }
void built(void) { struct User user = { .age = 1 }; }
void counted(void) { counter++; }
`,
  {
    LIMIT: "limited sized",
    Id: "typed",
    Color: "painted red",
    RED: "red",
    User: "aged",
    "User.age": "aged built",
    "a.c#counter": "counted"
  }
)

check(
  "C++",
  `
//- a.hpp
namespace n {
constexpr int kLimit = 3;
using Id = int;
enum class Color { Red };
class User { public: int age; static int count; };
}
//- b.cpp
#include "a.hpp"
int limited() { return n::kLimit; }
void typed(n::Id id) {}
void painted(n::Color color) {}
int red() { return (int) n::Color::Red; }
int aged(const n::User &user) { return user.age; }
int total() { return n::User::count; }
`,
  { kLimit: "limited", Id: "typed", Color: "painted red", Red: "red", "User.age": "aged", "User.count": "total" }
)

check(
  "C#",
  `
//- A.cs
namespace N;
public enum Color { Red }
public interface IShape {}
public class User { public const int Limit = 3; public int age; public string Email { get; set; } }
//- B.cs
using N;
class B {
  int Limited() => User.Limit;
  void Painted(Color color) {}
  object Reddened() => Color.Red;
  void Typed(IShape shape) {}
  int Aged(User user) => user.age;
  string Mailed(User user) => user?.Email;
  object Built() => new User { Email = "" };
}
`,
  {
    "User.Limit": "Limited",
    Color: "Painted Reddened",
    "Color.Red": "Reddened",
    IShape: "Typed",
    "User.age": "Aged",
    "User.Email": "Mailed Built"
  }
)

check(
  "Kotlin",
  `
//- a.kt
package a
const val LIMIT = 3
typealias Id = Int
enum class Color { RED }
data class User(val email: String) { var age = 0 }
//- b.kt
package b
import a.*
fun limited() = LIMIT
fun printed() = "at most $LIMIT"
fun typed(id: Id) {}
fun painted(color: Color) {}
fun red() = Color.RED
fun mailed(user: User) = user.email
fun aged(user: User) { user.age = 1 }
`,
  {
    LIMIT: "limited printed",
    Id: "typed",
    Color: "painted red",
    "Color.RED": "red",
    "User.email": "mailed",
    "User.age": "aged"
  }
)

check(
  "PHP",
  `
//- a.php
<?php
namespace A;
const LIMIT = 3;
enum Color { case Red; }
interface Shape {}
class User { const MAX = 1; public string $email; public static int $count = 0; }
//- b.php
<?php
namespace A;
function limited() { return LIMIT; }
function capped() { return User::MAX; }
function painted(Color $color) {}
function reddened() { return Color::Red; }
function typed(?Shape $shape) {}
function mailed(User $user) { return $user->email; }
function untyped($user) { return $user->email; }
function total() { return User::$count; }
`,
  {
    LIMIT: "limited",
    "User.MAX": "capped",
    Color: "painted reddened",
    "Color.Red": "reddened",
    Shape: "typed",
    "a.php#User.email": "mailed untyped",
    "a.php#User.count": "total"
  }
)

check(
  "Ruby",
  `
//- a.rb
LIMIT = 3
module Color
  RED = 1
end
class User
  attr_accessor :email
end
//- b.rb
def limited; LIMIT; end
def red; Color::RED; end
def typed(it); it.is_a?(User); end
def mailed; User.new.email; end
def untyped(user); user.email; end
`,
  { LIMIT: "limited", Color: "red", "Color.RED": "red", User: "typed", "User.email": "mailed untyped" }
)

describe("an answer about what is used but not called", () => {
  const files = filesOf(`
//- a.ts
export const LIMIT = 3
export const SPARE = 4
export function handler() {}
export interface User { email: string }
//- b.ts
import { handler, LIMIT } from "./a"
export const most = () => LIMIT
export const run = () => [most()].forEach(handler)
export const loose = (it) => it.email
`)

  it("follows the use onward", async () => {
    expect(formatImpact(await open({ files }).impact("LIMIT")).split("\n").slice(1)).toEqual([
      "Depth 1:",
      "  b.ts#most (line 2) uses LIMIT",
      "Depth 2:",
      "  b.ts#run (line 3) calls most"
    ])
  })

  it.each([
    ["LIMIT", "is used by 1 symbol.\nb.ts:2 most [exact] uses it"],
    ["SPARE", "has no use that the graph can see."],
    ["handler", "has 0 call sites, and is used by 1 symbol in other ways.\nb.ts:3 run [exact] uses it"],
    ["User.email", "is used by 1 symbol.\nb.ts:4 loose [guess] uses it"]
  ])("does not take %s for unused", async (symbol, text) => {
    expect(formatCallers(await open({ files }).callers(symbol)).replace(/^.*?\) /, "")).toBe(text)
  })

  it("leaves out guesses when asked to", async () => {
    expect((await open({ files }).impact("User.email", { confidence: "likely" })).total).toBe(0)
  })
})
