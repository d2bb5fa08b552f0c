import * as fc from "fast-check"
import { expect, it } from "vitest"
import { parseIndex } from "../src/git/GitState.ts"
import { compareStates, swapsBetween } from "../src/git/RepositoryChange.ts"

/** For each path, its sides: none, one that is staged, or those of a conflict. */
const sides = fc.constantFrom(
  [],
  ["H 100644 a 0"],
  ["H 100644 a 0"],
  ["H 100755 b 0"],
  ["M 100644 a 1", "M 100644 b 2", "M 100644 c 3"],
  ["M 100644 a 1", "M 100644 d 3"]
)
const stateOf = (paths) => {
  const lines = paths.flatMap((all, index) => all.map((side) => `${side}\tpath ${10 + index}\0`))
  return {
    head: "",
    refs: new Map(),
    elsewhere: new Set(),
    stash: [],
    files: new Map(),
    index: Buffer.from(lines.join(""))
  }
}

it("finds the same changes to an index as a comparison of all its lines", () =>
  fc.assert(
    fc.property(
      fc.array(sides, { maxLength: 30, size: "max" }),
      fc.array(fc.tuple(fc.nat(29), sides), { maxLength: 3 }),
      (paths, edits) => {
        const edited = [...paths]
        for (const [index, to] of edits) edited[index] = to
        const [before, after] = [stateOf(paths), stateOf(edited)]
        expect(new Set(compareStates(".git", before, after).index))
          .toEqual(new Set(swapsBetween(parseIndex(before.index), parseIndex(after.index))))
      }
    ),
    { seed: 4, numRuns: 2000 }
  ))
