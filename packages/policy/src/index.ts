export { type Policy, policyOf, type Profile, PROFILES } from "./profiles.ts"
