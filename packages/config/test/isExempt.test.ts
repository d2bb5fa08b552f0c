import { expect, it } from "vitest"
import { isExempt } from "../src/proxy/isExempt.ts"

it.each([
  ["", "a.test", false],
  ["*", "a.test", true],
  ["b.test, A.Test", "a.test.", true],
  [".a.test", "x.a.test", true],
  ["*.a.test", "x.a.test", true],
  ["a.test", "ba.test", false],
  ["a.test:443", "a.test", true],
  ["a.test:80", "a.test", false],
  ["192.0.2.0/24", "192.0.2.7", true],
  ["192.0.2.0/30 192.0.2.0/99 /", "192.0.2.7", false],
  ["2001:db8::/32", "2001:db8::1", true],
  ["[2001:db8::1]:443", "2001:db8::1", true],
  ...["localhost", "app.localhost", "127.9.0.1", "::1", "::ffff:7f00:1", "0.0.0.0"].map((host) => ["", host, true])
])("NO_PROXY=%j exempts %s: %s", (noProxy, host, expected) => expect(isExempt(noProxy, host, 443)).toBe(expected))
