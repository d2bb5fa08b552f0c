import fc from "fast-check"
import { expect, it } from "vitest"
import { commandsIn, UNKNOWN } from "../src/guards/shellWords.ts"

it.each([
  ["if true; then exec ./a 'b c'; fi # ./d", ["./a", "b c"]],
  ['. "$(dirname -- "$0")/h"\r\n', [".", `${UNKNOWN}/h`]],
  ["x=`sh a.sh`", ["sh", "a.sh"]],
  ["  - entry: node \\\n a.js", ["node", "a.js"]],
  ['{ "*.js": ["eslint --fix"] }', ["eslint", "--fix"]]
])("finds in %j the command %j", (script, words) => expect(commandsIn(script)).toContainEqual(words))

it("takes any text, and finds a command on the line before it", () => {
  const text = fc.array(fc.constantFrom(..."\"'`$(){}\\#;|& \n\0a/-=:".split(""), "$(", "${"), { maxLength: 200 })
  const property = fc.property(text, (pieces) => {
    expect(commandsIn(`./first a\n${pieces.join("")}`)[0]).toEqual(["./first", "a"])
  })
  fc.assert(property, { seed: 1, numRuns: Number(process.env.MORTISE_TEST_RUNS ?? 500) })
})
