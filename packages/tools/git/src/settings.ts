/** The variables and options that make git's answers independent of how it is set up. */
import { ID_LENGTH } from "./output.ts"

const unset = (names: string) => Object.fromEntries(names.split(/\s+/).map((name) => [`GIT_${name}`, undefined]))

/** Hooks inherit this, so it leaves the user's character set alone and only asks for English messages. */
export const WRITER_ENV = {
  ...unset(`DIR WORK_TREE IMPLICIT_WORK_TREE COMMON_DIR INDEX_FILE OBJECT_DIRECTORY ALTERNATE_OBJECT_DIRECTORIES
    NAMESPACE PREFIX CONFIG LITERAL_PATHSPECS GLOB_PATHSPECS NOGLOB_PATHSPECS ICASE_PATHSPECS`),
  GIT_EDITOR: ":",
  GIT_TERMINAL_PROMPT: "0",
  LANGUAGE: "en"
}

export const READER_ENV = {
  ...WRITER_ENV,
  ...unset(`DIFF_OPTS EXTERNAL_DIFF ATTR_SOURCE GRAFT_FILE SHALLOW_FILE NO_REPLACE_OBJECTS REPLACE_REF_BASE
    PRINT_SHA1_ELLIPSIS TRACE TRACE_FSMONITOR TRACE_PACK_ACCESS TRACE_PACKET TRACE_PERFORMANCE TRACE_REFS TRACE_SETUP
    TRACE_SHALLOW TRACE_WORKING_TREE_ENCODING TEST_FSMONITOR`),
  // Settings can name trace files too, and only these variables overrule them.
  GIT_TRACE2: "0",
  GIT_TRACE2_EVENT: "0",
  GIT_TRACE2_PERF: "0",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  // A git too old for the variable above starts the fetch, and then finds no protocol allowed.
  GIT_ALLOW_PROTOCOL: "",
  LC_ALL: "C",
  MORTISE_GIT_EMPTY: "",
  MORTISE_GIT_AUTO: "auto",
  // What git takes for a hunk's heading when no driver says otherwise.
  MORTISE_GIT_HEADING: "^[[:alpha:]$_].*"
}

const options = (...settings: Array<string>) => settings.flatMap((setting) => ["-c", setting])

const COMMON = ["--no-pager", ...options("color.ui=false", "core.quotePath=false", `core.abbrev=${ID_LENGTH}`)]

/** A sandbox would kill maintenance in the background half-way, with its locks still held. */
export const WRITER_OPTIONS = [...COMMON, ...options("i18n.commitEncoding=UTF-8", "maintenance.auto=false")]

/** Readers use plumbing commands, which ignore most settings. These are the ones that still reach them. */
export const READER_OPTIONS = [
  ...COMMON,
  ...options(
    "core.fsmonitor=",
    "core.hooksPath=/dev/null",
    "core.bigFileThreshold=512m",
    "core.safecrlf=false",
    "diff.algorithm=myers",
    "diff.indentHeuristic=true",
    "diff.orderFile=/dev/null",
    "diff.renameLimit=1000",
    "diff.suppressBlankEmpty=false",
    "i18n.logOutputEncoding=UTF-8",
    "status.renameLimit=1000"
  )
]

/** Drivers have names of the user's choosing, so their settings must be looked up before they can be overruled. */
export const DRIVER_KEYS = "^(filter\\..*\\.(clean|smudge|process|required)|diff\\..*\\.(binary|x?funcname))$"

/** Unlike `-c`, this option can name a key that holds "=". */
export const overrule = (key: string): string =>
  `--config-env=${key}=MORTISE_GIT_${
    key.startsWith("filter.") ? "EMPTY" : key.endsWith(".binary") ? "AUTO" : "HEADING"
  }`
