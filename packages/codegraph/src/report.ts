/** What `CodeGraph.report` gives, in the formats of `mortise review`, and the files of its diff. It loads nothing of the index or the parser. */
export { readVersionsSince } from "./git/readVersions.ts"
export { formatReportAnnotations, reportAsSarif } from "./report/annotations.ts"
export { findingsOf } from "./report/findings.ts"
export { formatReport, formatReportMarkdown, type ReportFormat } from "./report/format.ts"
