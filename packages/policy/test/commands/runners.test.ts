import { Effect } from "effect"
import { describe, expect, it } from "vitest"
import { classifyCommand } from "../../src/index.ts"

/** An approval covers a command only if both are remembered by the very same words. */
const prefixOf = async (command) => (await Effect.runPromise(classifyCommand(command))).parts.at(-1).prefix?.join(" ")

describe.each([
  "uv run",
  "uv run --with requests",
  "poetry run",
  "pipenv run",
  "pdm run",
  "hatch run",
  "conda run -n python",
  "npx",
  "npm exec --",
  "pnpm exec",
  "pnpm dlx",
  "yarn exec",
  "yarn dlx",
  "bundle exec",
  "docker run --rm -v .:/src node",
  "docker compose exec web",
  "podman exec box",
  "mise exec --",
  "nix develop -c",
  "direnv exec .",
  "python -m poetry run",
  "./scripts/in-env.sh",
  "unheard-of",
  "unheard-of go --fast"
])("behind %s", (runner) => {
  it("a script is remembered by its name", async () => {
    for (const program of ["python tool.py", ".venv/bin/python3 -m tool", "node a.js", "bash a.sh"]) {
      expect(await prefixOf(`${runner} ${program} --flag`)).toContain(`${runner} ${program}`)
    }
  })

  it.each([
    "python -c 'print(1)'",
    "python -Bc1",
    "python",
    "python -",
    "/usr/bin/python3.12 -c 1",
    "node --eval=1",
    "tsx -e 1",
    "sh -c ls",
    "env A=1 ruby -e 1",
    "other-language -e 'run(1)'",
    "'python -c 1'",
    "python $script"
  ])("%s is not remembered", async (code) => expect(await prefixOf(`${runner} ${code}`)).toBeUndefined())
})

it.each([
  ["uv run pytest -k 'a or b'", "uv run pytest"],
  ["npx eslint .", "npx eslint"],
  ["npx -y prettier --write .", "npx -y prettier --write ."],
  ["mise exec node@20 -- tool a", "mise exec node@20 -- tool"],
  ["unheard-of run tool a", "unheard-of run tool"],
  ["docker exec box tool a", "docker exec box tool a"],
  ["uv run git push origin", "uv run git push"],
  ["mise exec -- npm run build -w", "mise exec -- npm run build"],
  ["uv run rm -r src", undefined],
  ["unheard-of git push --force", undefined],
  ["nix-shell --run 'tool a'", undefined],
  ["bundle exec rails runner 'User.delete_all()'", undefined],
  ["python manage.py shell -c 'run()'", undefined],
  ["npm install left-pad", "npm install"],
  ["cargo run -- a", "cargo run -- a"],
  ["gh pr create --title 'make it work'", "gh pr create"],
  ["eslint --fix src", "eslint"]
])("remembers %j by %j", async (command, prefix) => expect(await prefixOf(command)).toBe(prefix))
