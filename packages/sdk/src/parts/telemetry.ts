/** Sends spans to an OTLP endpoint, if the environment names one. Otherwise nothing of this is loaded. */
import { Host, type Part, SessionLog } from "@mortise/core"
import { Effect, Layer } from "effect"

export const telemetry = () => ({ name: "telemetry", layer: layerTelemetry }) satisfies Part

const layerTelemetry = Layer.unwrap(Effect.gen(function*() {
  const { env = {} } = yield* Host
  if (!env["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"] && !env["OTEL_EXPORTER_OTLP_ENDPOINT"]) return Layer.empty
  const { layerOtlp } = yield* Effect.promise(() => import("./otlp.ts"))
  const log = yield* SessionLog
  const protocol = env["OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"] || env["OTEL_EXPORTER_OTLP_PROTOCOL"] || "http/protobuf"
  if (protocol === "http/protobuf" || protocol === "http/json") return layerOtlp(env, protocol, log)
  const message = `No spans are sent: the OTLP protocol must be http/protobuf or http/json, not ${protocol}.`
  return yield* Effect.as(log.append({ type: "warning", message }), Layer.empty)
}))
