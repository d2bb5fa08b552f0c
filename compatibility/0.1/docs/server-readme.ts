import { layerServer, Server } from "@mortise/server"
import { Console, Effect } from "effect"

const serve = Server.use(({ token, url }) => Effect.andThen(Console.log(`${url}/#token=${token}`), Effect.never))
await Effect.runPromise(Effect.provide(serve, layerServer({ agent: { model: "ollama/NAME" } })))
