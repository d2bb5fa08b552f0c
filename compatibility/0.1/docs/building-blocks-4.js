import { clip, headBytes, tailBytes } from "@mortise/core"

console.log(headBytes("naïve café", 3)) // na
console.log(tailBytes("naïve café", 5)) // café
console.log(clip("naïve café", 6)) // naïve…
