import { runs } from "#sdk/mutations.ts"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { Credentials, isWanted } from "../src/index.ts"

const RANDOM = "q7Rz2Lm9Xw4Tb8Nc"
const words = (text) => text.trim().split(/\s+/)

it.each([
  [
    "secret",
    `.env .ENV .env~ .env.local.bak .env-prod a/.Env.Production #.env# prod.env.old .envrc .dev.vars .dev.vars.staging
    terraform.tfstate terraform.tfstate.backup a.tfstate.1700000000.backup prod.auto.tfvars a.tfvars.json credentials.json
    gcp-credentials.json .streamlit/secrets.toml secrets.prod.YAML serviceAccountKey.json client_secret_1.json AuthKey.p8
    .kube/config kubeconfig .docker/config.json .netrc~ secrets/db.txt .envs/.production/.django`
  ],
  ["suspect", ".npmrc a/.yarnrc.yml gradle.properties auth.json shop-0123456789ab.json .npmrc.bak"],
  [
    undefined,
    `secrets.py credentials.ts secrets.test.ts src/secrets/index.ts .env.example .env.sample~ .env.d.ts package.json
    secrets.example.yaml terraform.tfvars.example locales/en/credentials.json chart/templates/secrets.yaml config.json main.tf
    monkey.json docs/secrets.md`
  ]
])("knows %s files by name", (kind, names) => {
  expect(words(names).filter((name) => Credentials.secrecyByName(name) !== kind)).toEqual([])
})

it("knows secret variables by name and by value", () => {
  const secret = {
    GITHUB_TOKEN: RANDOM,
    db_password: "swordfish",
    apiKey: RANDOM,
    PGPASSWORD: "hunter2",
    MYSQL_PWD: "hunter2",
    AWS_ACCESS_KEY_ID: RANDOM,
    SLACK_WEBHOOK_URL: `https://hooks.invalid/${RANDOM}`,
    REDIS_URL: "redis://:hunter2@cache.invalid",
    BILLING: `bk_${RANDOM}${RANDOM}`
  }
  const plain = {
    PWD: "/home/a/b",
    PASSWORD: "test",
    POSTGRES_PASSWORD: "postgres",
    MAX_TOKENS: "100000",
    TOKENIZERS_PARALLELISM: "false",
    SSH_AUTH_SOCK: "/run/agent",
    XAUTHORITY: "/run/a1b2c3d4e5",
    GOOGLE_APPLICATION_CREDENTIALS: "/home/a/key.json",
    DATABASE_URL: "postgres://postgres:postgres@localhost/shop",
    GIT_CONFIG_KEY_0: "safe.directory",
    GIT_AUTHOR_NAME: "A. Author",
    GITHUB_SHA: "0123456789abcdef0123456789abcdef01234567"
  }
  const all = Object.entries({ ...secret, ...plain })
  expect(all.filter(([name, value]) => Credentials.isSecretVariable(name, value)).map(([name]) => name))
    .toEqual(Object.keys(secret))
})

it.each([
  `export API_KEY='${RANDOM}' # ours\r\n`,
  `API_KEY = ${RANDOM} # ours`,
  `{"a":1,"client_secret":"${RANDOM}","b":[2]}`,
  `users:\n- name: me\n  user:\n    token: ${RANDOM}`,
  `- name: DB_PASSWORD\n  value: ${RANDOM}`,
  `"db_password": {\n "value": "${RANDOM}" }`,
  `//registry.invalid:4873/:_authToken=${RANDOM}`,
  `"//registry.invalid/:_authToken" "${RANDOM}"`,
  `<server><password>${RANDOM}</password></server>`,
  `<add key="ClearTextPassword" value="${RANDOM}" />`,
  `machine a.invalid login me password ${RANDOM}`,
  `db.invalid:5432:*:me:${RANDOM}`,
  `index-url = https://me:${RANDOM}@pypi.invalid/simple`,
  `"Authorization": "Bearer ${RANDOM}"`
])("finds the credential in %j", (text) => {
  expect(Credentials.credentialsIn(text, false).map(({ value }) => value)).toEqual([RANDOM])
})

it("finds none among ordinary settings", () => {
  const text = `PORT=3000\nNODE_ENV=production\nPASSWORD=test\nMODEL=gpt-4o-mini-2024-07-18\nAPI_KEY=your-api-key-here
    TOKEN=\${TOKEN}\nAPP_URL=https://shop.invalid/a\nTZ=Europe/Berlin\nalways-auth=true\nAUTH_PROVIDER=credentials\nSECRET=
    NEXT_PUBLIC_SITE_KEY=${RANDOM}\nKEY_FILE=./certs/a.key\n# A comment about passwords.`
  expect(Credentials.credentialsIn(text, true)).toEqual([])
})

it("takes a name for a file or a variable, and $ only for a variable", () => {
  const wanted = (...names) => [".env", "api/.env", "$TOKEN"].filter((secret) => isWanted(secret, names))
  expect([wanted("./.env", "TOKEN"), wanted("$*"), wanted("*.env")])
    .toEqual([[".env", "$TOKEN"], ["$TOKEN"], [".env", "api/.env"]])
})

it("reads any text, and says truly where each value stands", () => {
  const pieces = [
    ...words(`a key value name password login = : " ' { [ < > </ \\ # @ :// ${RANDOM} é`),
    " ",
    "\n",
    "\r\n"
  ]
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((all) => all.join(""))
  fc.assert(
    fc.property(text, (given) => {
      const found = [...Credentials.settingsIn(given), ...Credentials.urlCredentials(given)]
      for (const { start, value } of found) expect(given.slice(start, start + value.length)).toBe(value)
      for (const { value } of Credentials.credentialsIn(given, true)) expect(given).toContain(value)
    }),
    runs(100)
  )
})

it.each([
  ["registry=https://npm.own.test/1a2B3c4D5e6F7g8H9i0J/ann/", ["1a2B3c4D5e6F7g8H9i0J"]],
  ['url = "https://dl.own.test/kQxWbnRtYvLmZpHs/ann/python/simple/"', ["kQxWbnRtYvLmZpHs"]],
  ["registry=https://own.test/F/a/auth/3f2504e0-4f89-41d3-9a0c-0305e82c3301/npm", [
    "3f2504e0-4f89-41d3-9a0c-0305e82c3301"
  ]],
  ["registry=https://own.test/ann/3f2504e0-4f89-41d3-9a0c-0305e82c3301/_packaging/MyCompanyNpmRegistry/npm/", []],
  ["registry=https://own.test/artifactory/api/npm/npm-virtual-releases-2024/", []],
  ["docs=https://own.test/document/1a2B3c4D5e6F7g8H9i0J/edit", []]
])("finds the tokens in the path of %s", (setting, tokens) => {
  expect(Credentials.credentialsIn(setting, false).map(({ value }) => value)).toEqual(tokens)
})
