export * from "#bench/fleet/postgres.js"
