import { openGraph } from "@mortise/codegraph"

const graph = openGraph({ root: "my-project" })
const { items } = await graph.callers("Cart.total")
await graph.close()
