/** Undo and redo of a stored session, over `layerHistory`. */
export { redo, type Rewound, turnsOf, undo } from "@mortise/agent"
