export { Blobs } from "./Blobs.ts"
