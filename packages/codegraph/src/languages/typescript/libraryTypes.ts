/**
 * The types that TypeScript's own libraries declare for every file, such as the DOM's, with a space around each.
 * The build replaces this module with one that has them all.
 */
export const LIBRARY_TYPES: string = " "
