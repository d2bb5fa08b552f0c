import type { EventOf } from "../session/Event.ts"

/** For a person. */
export const describeRevert = ({ removed, restored, takenBack }: EventOf<"revert">): string =>
  `${takenBack ? "Took back the revert of" : "Reverted"} ${[...restored, ...removed].join(" and ")}`
