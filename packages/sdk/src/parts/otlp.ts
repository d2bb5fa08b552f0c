/** Effect's OTLP tracer, set up from the variables that OpenTelemetry defines. */
import { layerHttp } from "@mortise/config"
import type { Environment, SessionLog } from "@mortise/core"
import { ByteSize, Cause, ConfigProvider, Effect, Layer, Logger } from "effect"
import { MaxBodySize } from "effect/http/HttpIncomingMessage"
import * as OtlpSerialization from "effect/observability/OtlpSerialization"
import * as OtlpTracer from "effect/observability/OtlpTracer"

/** A collector that is down or badly named costs a warning, and never a run. */
export const layerOtlp = (
  env: Environment,
  protocol: "http/protobuf" | "http/json",
  log: SessionLog["Service"]
): Layer.Layer<never> => {
  const warn = (cause: Cause.Cause<unknown>) => {
    const error = Cause.squash(cause)
    const why = error instanceof Error ? error.message : String(error)
    return log.append({ type: "warning", message: `Spans could not be sent to the OTLP endpoint: ${why}` })
  }
  const variables = {
    ...env,
    OTEL_TRACES_EXPORTER: env["OTEL_TRACES_EXPORTER"] || "otlp",
    OTEL_SERVICE_NAME: env["OTEL_SERVICE_NAME"] || "mortise"
  }
  return OtlpTracer.layerFromConfig().pipe(
    Layer.provide([
      protocol === "http/json" ? OtlpSerialization.layerJson : OtlpSerialization.layerProtobuf,
      layerHttp,
      // The exporter reads each answer whole, only to drop it.
      Layer.succeed(MaxBodySize, ByteSize.mebibytes(1)),
      ConfigProvider.layer(ConfigProvider.fromEnvRecord(variables)),
      // Effect's own logger writes to standard output, which may be carrying a protocol.
      Logger.layer([Logger.make(({ cause }) => Effect.runFork(warn(cause)))])
    ]),
    Layer.catchCause((cause) => Layer.effectDiscard(warn(cause)))
  )
}
