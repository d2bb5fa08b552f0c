import { expect, it } from "vitest"
import { isListed, kindOf, namesLoopback } from "../src/node/network/addresses.ts"

// These are only classified. Nothing here connects.
const KINDS = {
  public: "8.8.8.8 172.15.255.255 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808",
  loopback: "127.0.0.1 127.255.0.9 127.1 2130706433 0x7f000001 0177.0.0.1 ::1 [::1] 0:0:0:0:0:0:0:1 ::ffff:7f00:1",
  private: "0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 2852039166 100.64.0.1 " +
    "100.100.100.200 168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: fe80::1 fe80::1%eth0 " +
    "fc00::1 fd00:ec2::254 fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:a9fe:a9fe ::a00:1 64:ff9b::a9fe:a9fe 64:ff9b:1::1 " +
    "2002:a00:1:: 2001::1 2001:db8::1 nonsense"
}

it.each(Object.entries(KINDS))("knows the %s addresses in every spelling", (kind, addresses) => {
  expect(addresses.split(" ").filter((address) => kindOf(address) !== kind)).toEqual([])
})

it("takes only this machine's own names for it", () => {
  const names = ["localhost", "app.localhost.", "[::1]", "localhost.example", "notlocalhost", "[64:ff9b::7f00:1]"]
  expect(names.filter(namesLoopback)).toEqual(["localhost", "app.localhost.", "[::1]"])
})

it.each([
  ["*", true],
  [" Wiki.Corp ", true],
  ["wiki.corp:8080", true],
  ["http://wiki.corp:8080/", true],
  ["*.corp", true],
  ["10.0.0.0/8", true],
  ["10.1.2.3", true],
  ["wiki.corp:80", false],
  ["corp", false],
  ["*.wiki.corp", false],
  ["10.2.0.0/16", false],
  ["fd00::/8", false]
])("the entry %j allows wiki.corp:8080 at 10.1.2.3: %s", (entry, expected) => {
  for (const address of ["10.1.2.3", "::ffff:10.1.2.3"]) {
    expect(isListed([entry], { hostname: "wiki.corp", port: 8080 }, address)).toBe(expected)
  }
})
