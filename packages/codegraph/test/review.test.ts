import { formatProblems } from "@mortise/codegraph/text"
import { describe, expect, it } from "vitest"
import { breakagesOf, filesOf, open } from "./fixture.ts"

/** Each case edits the project's first file, and lists the problems as "file:line message". */
const check = (project: string, cases) =>
  it.each(cases)("%s becomes %j", async (from, to, expected) => {
    const files = { ...filesOf(project) }
    const [[path, before]] = Object.entries(files)
    const graph = open({ files })
    await graph.refresh()
    files[path] = before.replace(from, to)
    expect(files[path]).not.toBe(before)
    const problems = await breakagesOf(graph, [{ path, before }])
    expect(problems.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual(expected)
  })

describe("supertypes", () => {
  check(
    `
//- a.ts
export interface Shape { area(unit: string): number; name?: string; size: number }
export abstract class Base { abstract draw(): void; log(a: string) {} stop() {} }
export interface Wide extends Shape { area(unit: string): 1 }
//- b.ts
import { Base, type Shape } from "./a"
export class Box extends Base implements Shape {
  area(unit: string) { return 1 }
  set size(n: number) {}
  draw() {}
  override log(a: string) {}
}
export class Part implements Partial<Shape> {}
export abstract class Open extends Base {}
export class Far extends Unknown implements Shape {}
export interface Merged extends Shape {}
export class Merged implements Shape {}
`,
    [
      ["name?", "name", ["b.ts:2 Box has to implement name, but does not"]],
      ["name?: string", "name?: string; more?(): void; toString(): string", []],
      ["stop() {}", "abstract stop(): void", ["b.ts:2 Box has to implement stop, but does not"]],
      ["log(a: string) {}", "", ["b.ts:6 Box.log is marked as an override, but no base has it"]],
      ["log(a: string)", "log()", ["b.ts:6 Box.log needs 1 argument, but the method that it overrides takes 0"]],
      ["log(a: string)", "log(a: string, b: string)", []],
      ["log(a: string)", "log(...all: string[])", []],
      ["log(a: string) {}", "log(): void; log(a: string): void; log(a?: string) {}", []],
      ["area(unit: string)", "area()", [
        "a.ts:3 Wide.area needs 1 argument, but the method that it overrides takes 0",
        "b.ts:3 Box.area needs 1 argument, but the method that it overrides takes 0"
      ]]
    ]
  )
})

describe("names", () => {
  check(
    `
//- a.ts
export function pad(text: string): string
export function pad(text: string, width = 1) { return text }
export const isText = (value: unknown, mode: 1): value is string => mode > 0
type Key = "a"
export type Table<T> = { [K in Key]: T extends infer U ? U : K }
export class Tree { static of() { return new Tree() } }
export const unused = 1
type K = 1; type U = 1
//- index.ts
export * from "./a"
//- outer.ts
export * from "./index"
//- b.ts
export { unused } from "./outer"
`,
    [
      ["width = 1", "width: number", ["a.ts:2 pad needs 2 arguments, but one of its overloads takes 1"]],
      ["pad(text: string):", "pad():", ["a.ts:2 pad needs 1 argument, but one of its overloads takes 0"]],
      ["value: unknown, ", "", ["a.ts:3 uses value, which is no longer a parameter"]],
      [", mode: 1", "", ["a.ts:3 uses mode, which is no longer a parameter"]],
      ["type Key", "type Name", ["a.ts:5 uses Key, which is no longer there"]],
      ["class Tree", "class Bush", ["a.ts:6 calls Tree, which is no longer there"]],
      ["unused", "used", ["b.ts:1 imports unused, which is no longer there"]],
      ["type K = 1; type U = 1", "", []],
      ["export const unused", "// export const unused", ["b.ts:1 imports unused, which is no longer there"]]
    ]
  )
})

describe("fields", () => {
  check(
    `
//- a.ts
export interface User { name: string; age: number }
export class Store { owner: User; size = 0 }
export const greet = (user: User) => user.name
//- b.ts
import type { Store } from "./a"
export function show(store: Store, other: any) {
  const { age } = store.owner
  store.size = other.size
  return store.owner.name + other.name
}
//- c.js
import { Store } from "./a"
new Store().size
`,
    [
      ["name:", "title:", ["a.ts:3 uses name, which is no longer there", "b.ts:5 uses name, which is no longer there"]],
      ["age:", "years:", ["b.ts:3 uses age, which is no longer there"]],
      ["size = 0", "", ["b.ts:4 uses size, which is no longer there"]],
      ["size = 0", "get size() { return 0 } set size(n) {}", []],
      ["size = 0", "constructor(public size = 0) {}", []],
      ["size = 0", "[key: string]: unknown", []],
      ["User { name: string;", "Named { name: string }; export interface User extends Named {", []]
    ]
  )
  check(
    `
//- p/a.go
package p
type User struct { Name string }
//- p/b.go
package p
func Show(u *User) string { return u.Name }
`,
    [
      ["Name", "Title", ["p/b.go:2 uses Name, which is no longer there"]],
      ["User struct { Name string }", "Named struct { Name string }\ntype User struct { Named }", []]
    ]
  )
})

describe("values that no longer fit", () => {
  check(
    `
//- a.ts
export interface Options { size: number; name?: string }
export interface Sink { write(text: string): void }
export class File { write(text: string) {} close() {} constructor(path: string) {} }
export function run(work: (n: number) => void, options?: Options) {}
export function tick(n: number) {}
export function tune(options: Partial<Options>, rest: Omit<Options, "size">) {}
export function pipe(open: () => Sink, make: new(path: string) => object) {}
//- b.ts
import { File, type Options, pipe, run, tick, tune } from "./a"
run(tick, { size: 1, name: "b" })
run((n) => {})
pipe(() => new File("b"), File)
tune({ name: "b" }, {})
export const usual: Options = { size: 1 }
const loose: any = { size: 1 }
run(tick as any, loose)
run(tick as any, { size: 1, name: "b" } as Options)
//- tsconfig.json
{ "compilerOptions": { "strict": true } }
//- lax/c.ts
import { run } from "../a"
run((n) => {})
//- lax/tsconfig.json
{ "extends": "../tsconfig.json", "compilerOptions": { "noImplicitAny": false } }
`,
    [
      ["tick(n", "tick(m: number, n", ["b.ts:2 passes a function that needs 2 arguments but will get 1"]],
      ["tick(n: number", "tick(n: number, m = 1", []],
      ["tick(n: number", "tick(", []],
      ["name?", "title?", [2, 5].map((line) => `b.ts:${line} passes an object with name, which its type lacks`)],
      ["name?: string", "[key: string]: unknown", []],
      ["name?", "depth: number; name?", [
        "b.ts:2 passes an object without depth, which its type needs",
        "b.ts:6 gives an object without depth, which its type needs"
      ]],
      ["name?", "depth?: number; name?", []],
      ["File { write", "File { put", [
        "b.ts:4 passes a function that gives an object without write, which its type needs"
      ]],
      ["File { write(", "File { write(at: number, ", [
        "b.ts:4 passes a function that gives an object whose write is a function that needs 2 arguments but will get 1"
      ]],
      ["close() {}", "", []],
      ["run(work", "run(label: string, work", [
        "b.ts:2 passes a function where a string is needed",
        "b.ts:2 passes an object where a function is needed",
        "b.ts:3 calls run with 1 argument, but it now takes 2 to 3",
        "lax/c.ts:2 calls run with 1 argument, but it now takes 2 to 3"
      ]],
      ["run(work: (n: number) => void, options?: Options", "run(first: any, work?: any, options?: Options", [
        "b.ts:3 passes a callback where any type is now taken, which leaves its parameters with no type"
      ]],
      [
        "run(work: (n: number) => void, options?: Options",
        "run(work: Work | ((n: number) => void), options?: object, more?: 1",
        []
      ]
    ]
  )
  check(
    `
//- a.ts
export class Base { stop() {} }
//- b.ts
import { Base } from "./a"
export class Job extends Base { start() {} }
//- c.ts
import { Job } from "./b"
new Job().start()
new Job().stop()
`,
    [["Base", "Root", [
      "b.ts:1 imports Base, which is no longer there",
      "b.ts:2 uses Base, which is no longer there",
      "c.ts:3 calls stop, which came from a base that is no longer there"
    ]]]
  )
})

describe("signatures", () => {
  check(
    `
//- a.ts
export class Task<T> {
  run(state: T, delay: number) {}
  wait(ms: number): void
  wait(ms: number, clock: Clock): void
  wait(ms: number, clock?: Clock) {}
  get size() { return 1 }
}
export interface Clock { now(): number }
export function process(job: string, tries: number) {}
process("a", 1)
export function fetch() {}
fetch()
export declare class Far { go(): void }
//- b.ts
import { Task } from "./a"
export class Retry<U> extends Task<U> { run(state: U, delay: number) {} }
export class Count extends Task<number> { run(state: number, delay: number) {} }
`,
    [
      ["wait(ms: number, clock?: Clock) {}", "", ["a.ts:3 Task.wait has a signature, but no implementation"]],
      ["go(): void", "stop(): void", []],
      ["size()", "size(unit: string)", ["a.ts:6 Task.size is a getter, so it can have no parameter"]],
      ["ms: number, clock?", "id: any, ms?: number, clock?", [
        "a.ts:5 Task.wait takes a number as argument 2, where one of its overloads takes an object"
      ]],
      ["run(state", "run(id: any, state", [
        "b.ts:2 Retry.run takes a number as argument 2, where the method that it overrides takes a type parameter"
      ]],
      ["job: string, tries: number", "tries: number, job: string, more?: 1", [
        "a.ts:10 passes a string where a number is needed",
        "a.ts:10 passes a number where a string is needed"
      ]],
      ["job: string, tries: number", "job: { length: number }, tries: string | number, more?: 1", []],
      ["function process", "function handle", ["a.ts:10 calls process, which is no longer there"]],
      ["export function fetch() {}", "", []]
    ]
  )
})

describe("members of values whose type is not named", () => {
  check(
    `
//- a.ts
export interface Cat { kind: "cat"; feed(): void }
export interface Dog { kind: "dog"; feed(): void; walk(): void }
export interface Turn { again(): void }
export const every = (work: (this: Turn) => void) => {}
//- b.ts
import { type Cat, type Dog, every } from "./a"
export function all(pet?: Cat | Dog) { if (pet) pet.feed() }
export function tagged(pet: Cat | Dog) { if (pet.kind === "dog") pet.feed() }
export function tested(pet: Cat | Dog) { "walk" in pet && pet.feed() }
export function aliased(pet: Cat | Dog) { const { kind } = pet; if (kind === "dog") pet.feed() }
export function picked(pet: Extract<Cat | Dog, Dog>) { pet.feed() }
every(function() { 1 - this!.again() })
`,
    [
      ["; feed(): void }", " }", ["b.ts:2 calls feed, which one of the types in its union no longer has"]],
      ["again()", "repeat()", ["b.ts:7 calls again, which is no longer there"]]
    ]
  )
  check(
    `
//- a.ts
export class Pen { write(text: string) {} }
export interface Config { open(): void }
export const usual: Readonly<Config> = { open() {} }
//- b.ts
import { Pen } from "./a"
export class Quill extends Pen {}
export const take = (): Quill => new Quill()
export const sign = (sink: { write(text: string): void } & object) => {}
//- c.ts
import { sign, take } from "./b"
sign(take())
`,
    [
      ["write(text", "write(at: number, text", [
        "c.ts:2 passes an object whose write is a function that needs 2 arguments but will get 1"
      ]],
      ["= { open", "= { start", ["a.ts:3 gives an object with start, which its type lacks"]],
      ["write(text: string", "write(text: string, at = 0", []]
    ]
  )
})

describe("what follows from a type that is gone", () => {
  check(
    `
//- a.ts
export class Sink<T> { size = 0; constructor(name: string) {} put(item: T) {} }
//- b.ts
import { Sink } from "./a"
export class Log extends Sink<string> {}
export declare function drain<T>(sink: Sink<T>): void
export declare function sinkOf<T>(put: (item: T) => void): Sink<T>
export declare function seeded<T>(first: T, put: (item: T) => void): Sink<T>
//- built.ts
import { Log } from "./b"
new Log("a")
//- field.ts
import type { Log } from "./b"
export const sizeOf = (log: Log) => log.size
//- inferred.ts
import { drain, sinkOf } from "./b"
export const keep = <T>(all: T[]) => drain<T>(sinkOf((item) => all.push(item)))
//- literal.ts
import { drain } from "./b"
drain({ size: 0, put: (item) => {} })
//- sound.ts
import { drain, seeded, sinkOf } from "./b"
declare function show(anything: unknown): void
drain(sinkOf((item) => show(item)))
export const keep = <T>(all: T[]) => drain(sinkOf<T>((item) => all.push(item)))
export const seed = <T>(all: T[], first: T) => drain(seeded(first, (item) => all.push(item)))
drain({ size: 0, put: (item: string) => {} })
//- tsconfig.json
{ "compilerOptions": { "strict": true } }
`,
    [["class Sink", "class Drain", [
      "b.ts:1 imports Sink, which is no longer there",
      ...[2, 3].map((line) => `b.ts:${line} uses Sink, which is no longer there`),
      "built.ts:2 calls Log, whose constructor came from a base that is no longer there",
      "field.ts:2 uses size, which came from a base that is no longer there",
      "inferred.ts:2 uses a callback's parameter whose type was inferred from Sink, which is no longer there",
      "literal.ts:2 has a callback whose parameters got their types from Sink, which is no longer there"
    ]]]
  )

  it("is listed apart from what has to be mended", () => {
    const problems = Array.from({ length: 13 }, (_, at) => ({
      kind: at < 11 ? "missing" : "consequence",
      file: `${at}.ts`,
      line: 1,
      message: "fails"
    }))
    expect(formatProblems(problems).split("\n").slice(-4)).toEqual([
      "  9.ts:1: fails",
      "  and 1 more, also in 10.ts",
      "These fail as a result, so mend the above first:",
      "  11.ts, 12.ts"
    ])
  })
})

describe("what a compiler knows better, or is told to pass over", () => {
  check(
    `
//- a.ts
export class Ok { value = 1; close() {} }
export class Err { close() {} }
export function shut(it: any) {}
//- narrowed.ts
import { Err, Ok, shut } from "./a"
import { assertOk, either, isOk, type Named } from "./types"
const made: Ok | Err = new Ok()
made.close()
if (!(either instanceof Ok)) throw new Error()
either.close()
export function asserted(one: Named) { assertOk(one); shut(one) }
export function stored(one: Named) { const fits = isOk(one); if (fits) shut(one) }
export function found(all: Named[]) { const one = all.find(isOk); if (one) shut(one) }
export function kept(all: Named[]) { all.filter((n): n is Named & Ok => true).forEach((one) => shut(one)) }
export function looped(all: Named[]) { for (const one of all.filter(isOk)) shut(one) }
export function plain(one: Named) { shut(one) }
//- types.ts
import type { Err, Ok } from "./a"
export interface Named { name: string }
export declare const either: Ok | Err
export declare function isOk(it: unknown): it is Named & Ok
export declare function assertOk(it: unknown): asserts it is Ok
//- waived.ts
import { shut } from "./a"
// @ts-ignore
// On purpose.
shut(1)
shut(2)
//- unchecked.ts
// @ts-nocheck
import { shut } from "./a"
shut(1)
`,
    [
      ["Err { close() {} }", "Err { code = 1 }", []],
      ["it: any", "it: Ok, force?: boolean", [
        "narrowed.ts:12 passes an object without close, which its type needs",
        "waived.ts:5 passes a number where an object is needed"
      ]]
    ]
  )
})

it("reviews each of a run of edits to one file, though it reads only what differs", async () => {
  const files = {
    "a.ts": "export function f() { return 'é😀' }\r\nexport const g = 1\r\n/* */",
    "b.ts": 'import { g } from "./a"'
  }
  const graph = open({ files })
  await graph.refresh()
  const found = []
  for (const edit of [["😀", "😀😀"], ["= 1", "= 22"], ["{ r", "{ (r"], ["(r", "r"], ["' }", "' } /*"]]) {
    const before = files["a.ts"]
    files["a.ts"] = before.replace(...edit)
    found.push((await breakagesOf(graph, [{ path: "a.ts", before }])).map(({ kind }) => kind).join())
  }
  expect(found).toEqual(["", "", "syntax", "", "missing"])
})
