export { FleetApi } from "./FleetApi.ts"
export { FleetServer, type FleetServerOptions, layerFleetServer } from "./FleetServer.ts"
