/** Undo and redo of a stored session, over `layerHistory`. */
export { redo, turnsOf, undo } from "@mortise/agent"
