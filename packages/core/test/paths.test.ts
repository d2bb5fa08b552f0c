import { expect, it } from "vitest"
import { Paths } from "../src/index.ts"

it("knows secret files by name", () => {
  const secret = [
    ".env",
    "api/.env.local",
    ".ENV",
    "prod.env",
    "id_ed25519",
    "tls/server.key",
    ".aws/credentials",
    ".ssh/config"
  ]
  const plain = [".env.example", "id_rsa.pub", "src/env.ts", "environment.yml", "keys.ts", ".envoy/a"]
  expect([...secret, ...plain].filter(Paths.isSecret)).toEqual(secret)
})

it("knows .git in every spelling", () => {
  const git = [".git", "sub/.git/config", ".GIT/HEAD", ".git./hooks", "GIT~1/config"]
  expect([...git, ".github/x", ".gitignore", "a.git"].filter(Paths.isGit)).toEqual(git)
})
