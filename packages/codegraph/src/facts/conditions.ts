/** How `and`, `or` and a choice between two values combine what conditions tell. */
import type { Ref } from "./Facts.ts"
import type { FactsBuilder } from "./FactsBuilder.ts"

/** Applies what a condition's being true, or false, tells of the locals. */
export type Test = (holds: boolean) => void

/** The right side is walked knowing that the left did not already decide. */
export const joinTests = ({ scopes }: FactsBuilder, isAnd: boolean, left: Test, walkRight: () => Test): Test => {
  let right = left
  scopes.branch([() => {
    left(isAnd)
    right = walkRight()
  }, () => left(!isAnd)])
  return (holds) => {
    if (holds === isAnd) [left, right].forEach((test) => test(holds))
    else scopes.branch([() => left(holds), () => right(holds)])
  }
}

/** The value of a conditional expression, with each side walked under its outcome. */
export const eitherValue = (b: FactsBuilder, test: Test, walk: (holds: boolean) => Ref): Ref => {
  const values: Array<Ref> = []
  b.scopes.branch([true, false].map((holds) => () => {
    test(holds)
    values.push(walk(holds))
  }))
  return b.union(values)
}
