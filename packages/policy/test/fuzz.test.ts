/** The commands here are data: they are parsed and never run. */
import { damagedText, runs } from "#sdk/mutations.ts"
import { classifyCommand } from "@mortise/policy"
import { Effect } from "effect"
import fc from "fast-check"
import { expect, it } from "vitest"

const classify = (command) => Effect.runPromise(classifyCommand(command))

const COMMANDS = [
  "git -C src -c core.pager=cat log --format=%h -n 5 -- a | sort -k 2 -o out",
  "sed -n -e '1,/a\\/b/{p;s/x/y/gw out}' a && awk -F: -v x=1 '{ print $1 > \"b\" }' a",
  "find . -name '*.o' -print0 -exec env -u A xargs -0 -I {} cat {} \\;",
  'a=(1 2); for f in {a,b}{1..3} "${a[@]:1}"; do cd "$f" || echo $((f + 1)); done',
  "cat <<-EOF 2>&1 >> log\n\t$(ls `pwd`) ${x:-$'\\x41\\u00e9'}\n\tEOF",
  "f() { case $1 in a|b) timeout 5 nice -n 1 bash -lc 'ls';; *) [[ -f $2 ]];; esac; }; f a",
  "python3 -c 'print(1)' <(tar -tzf a.tgz) & printf -v x '%s' a; export PATH=.:$PATH; npm run test -- -u"
]
const TOKENS = "$ ${ $( $(( ) } ` ' ; | & < > << # = - -- * ~ .. [ ] {1..999999999} $'\\U110000' constructor toString"

it("gives every damaged command an intent and a reason, and never lets it hide a removal before it", () =>
  fc.assert(
    fc.asyncProperty(damagedText(fc.constantFrom(...COMMANDS), TOKENS.split(" ")), async (command) => {
      expect(await classify(command)).toMatchObject({
        intent: expect.stringMatching(/^(read|safe|destructive|unknown|blocked)$/),
        reason: expect.not.stringMatching(/^$|undefined|\[object|native code/)
      })
      expect(["read", "safe"]).not.toContain((await classify(`rm a\n${String(command)}`)).intent)
    }),
    runs(150)
  ), 0)
