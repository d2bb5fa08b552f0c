import { openGraph } from "@mortise/codegraph"

const graph = openGraph({ root: "my-project" })
const { items } = await graph.callers("Cart.total")
for (const { caller, line, confidence } of items) console.log(caller.file, line, confidence)
await graph.close()
