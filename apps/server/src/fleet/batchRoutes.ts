import * as Team from "@mortise/fleet/team"
import { Effect } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { FleetApi } from "./FleetApi.ts"
import { Stored } from "./Stored.ts"

export const batchRoutes = HttpApiBuilder.group(
  FleetApi,
  "batches",
  Effect.fnUntraced(function*(handlers) {
    const { env, run } = yield* Stored
    return handlers.handleAll({
      list: ({ query }) => run(Team.listBatches(query.limit)),
      create: ({ payload, query }) => run(Effect.flatMap(Team.createBatch(payload, query.key), Team.describeBatch)),
      get: ({ params }) => run(Team.describeBatch(params.id)),
      remove: ({ params, query }) => run(Team.removeBatch(params.id, query.force ?? false, env)),
      retry: ({ params, payload }) => run(Team.retryBatch(params.id, payload || {})),
      cancel: ({ params, payload }) => run(Team.cancelBatch(params.id, payload || {})),
      push: ({ params, payload }) => run(Team.pushBatch(params.id, payload || {})),
      credentials: ({ params, payload }) => run(Team.setCredentials("batch", params.id, payload)),
      sharing: ({ params }) => run(Team.readSharing("batch", params.id)),
      share: ({ params, payload }) => run(Team.share("batch", params.id, payload))
    })
  })
)
