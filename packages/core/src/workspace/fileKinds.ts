/** Binary files whose names tell whether they could hold text that a search cannot see. */

/** Documents, archives and databases. A search of a folder names those that it passes over. */
export const PACKED_TEXT_ENDINGS: ReadonlyArray<string> = [
  ..."pdf doc docx xls xlsx xlsm ppt pptx odt ods odp epub pages numbers".split(" "),
  ..."zip gz tgz bz2 xz zst 7z rar sqlite sqlite3 parquet".split(" ")
]

export const holdsPackedText = (path: string): boolean =>
  PACKED_TEXT_ENDINGS.includes(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "")
