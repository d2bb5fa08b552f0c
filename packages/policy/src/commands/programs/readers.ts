/** Programs that only read, and the options that make them do more. */
import { type Argument, isKnown, literal } from "../Argument.ts"
import { parseOptions } from "./options.ts"
import { destructive, reads, table, unknown, type Verdict } from "./Verdict.ts"

export interface Reader {
  /** What the operands are: files that are shown (the default), files that are only listed, or no files at all. */
  readonly operands?: "names" | "text"
  /** Options whose value is text. Where `writes` or `runs` is set, this and `files` hold every short one with a value. */
  readonly text?: string
  /** Options whose value is a file that is read. */
  readonly files?: string
  /** Options whose value is a glob that selects files by name. */
  readonly selects?: string
  /** The first operand is a pattern or a program, unless one of these options is given. */
  readonly pattern?: string
  readonly writes?: string
  /** Options that start another program, or do something else that is not reading. */
  readonly runs?: string
  /** Options that take the names of the files to show from a list. */
  readonly indirect?: string
  /** The second operand is the output. */
  readonly hasOutput?: true
}

export const GREP = {
  text: "-e -m -A -B -C -d -D --regexp --max-count --context --after-context --before-context --exclude --exclude-dir",
  files: "-f --file --exclude-from",
  selects: "--include",
  pattern: "-e -f --regexp --file"
} satisfies Reader

export const READERS = table<Reader>({
  [
    `: true false echo pwd whoami id groups uname arch nproc uptime free tty locale getconf seq sleep yes expr factor cal numfmt
    basename dirname tr which whereis type pgrep pidof who w logname users lscpu lsblk sw_vers vm_stat exit break
    continue return shift`
  ]: { operands: "text" },
  "cat tac nl rev fold fmt expand unexpand paste comm cmp od hexdump strings zcat bzcat xzcat pr tsort colrm col": {},
  "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum cksum sum md5 readelf size": {},
  "ls dir vdir": { operands: "names", text: "-I --ignore --hide" },
  "df readlink realpath": { operands: "names" },
  stat: { operands: "names", text: "-c --format --printf" },
  du: { operands: "names", text: "-d --exclude", files: "-X --exclude-from --files0-from" },
  wc: { operands: "names", files: "--files0-from" },
  "head tail": { text: "-n -c --lines --bytes" },
  cut: { text: "-d -f -c -b --delimiter --fields --output-delimiter" },
  column: { text: "-s -o -c -N" },
  join: { text: "-t -1 -2 -j -o -e -a -v" },
  diff: { text: "-x -I -U -C -F -W --exclude --label", files: "-X --exclude-from --from-file --to-file" },
  "grep egrep fgrep zgrep": GREP,
  rg: {
    text:
      "-e -m -A -B -C -t -T -r -j -M -E -d --regexp --replace --type --type-not --max-count --max-depth --context " +
      "--color --colors --sort --type-add",
    files: "-f --file --ignore-file",
    selects: "-g --glob --iglob",
    pattern: "-e -f --regexp --file --files",
    runs: "--pre --hostname-bin"
  },
  ag: { text: "-G -g -m -p --ignore", pattern: "-g", runs: "--pager" },
  "fd fdfind": {
    operands: "names",
    text: "-e -t -d -E -S -j -c -o --extension --type --exclude --max-depth",
    files: "--search-path --base-directory --ignore-file",
    pattern: "",
    runs: "-x -X --exec --exec-batch"
  },
  // tree takes each value from the next argument even inside a bundle, so its valued options are left out.
  tree: { operands: "names", writes: "-o -R" },
  file: { operands: "names", text: "-e -F -P", files: "-m -f --magic-file --files-from", writes: "-C --compile" },
  sort: {
    text: "-k -t -S --key --field-separator",
    files: "-T --temporary-directory --random-source",
    indirect: "--files0-from",
    writes: "-o --output",
    runs: "--compress-program"
  },
  uniq: { text: "-f -s -w", hasOutput: true },
  shuf: { text: "-n -i", files: "--random-source", writes: "-o --output" },
  "base64 base32": { text: "-w", writes: "-o --output" },
  iconv: { text: "-f -t", writes: "-o --output" },
  wait: { operands: "text", runs: "-p" },
  jq: { text: "--indent", files: "-L", pattern: "-f --from-file" },
  yq: { text: "-o -p -I", pattern: "--from-file", writes: "-i -s --inplace --in-place --split-exp --split-exp-file" },
  date: { operands: "text", text: "-d -I? -v --date", files: "-f -r --file --reference", runs: "-s --set" },
  hostname: { operands: "text", runs: "-F -b --file --boot" }
})

export const judgeReader = (name: string, args: ReadonlyArray<Argument>, reader: Reader): Verdict => {
  const options = parseOptions(args, [reader.text, reader.files, reader.selects, reader.indirect].join(" "))
  const skipsFirst = reader.pattern !== undefined && !options.find(reader.pattern) && !options.operands[0]?.splits &&
    !options.operands[0]?.glob
  const files = [
    ...(reader.operands === "text" ? [] : options.operands.slice(skipsFirst ? 1 : 0)),
    ...options.values(reader.files),
    ...options.values(reader.selects).filter(({ text }) => !text.startsWith("!")).map(selection)
  ]
  const writes = options.find(reader.writes)
  const runs = options.find(reader.runs)
  if (writes) return { ...destructive(`${name} ${writes} writes files`), files }
  if (runs) return { ...unknown(`${name} ${runs} does more than read`), files }
  if (reader.hasOutput && options.operands.length > 1) {
    return { ...destructive(`${name} writes its second file`), files }
  }
  const mayWrite = reader.hasOutput && options.operands.some((it) => it.glob !== undefined || !isKnown(it))
  if (mayWrite || (options.isOpen && (reader.writes ?? reader.runs ?? reader.hasOutput))) {
    return { ...openEnded(name), files }
  }
  const concern = options.find(reader.indirect) ? "it shows files whose names cannot be known" : undefined
  return { ...reads(name, files, reader.operands === "names"), concern }
}

export const openEnded = (name: string): Verdict =>
  unknown(`an argument of ${name} is not known in advance, and could make it write or run something`)

/** A name that the glob would select, so that `--include=*.pem` and `-g '.env*'` count as naming a secret. */
const selection = ({ text }: Argument) => literal(text.replace(/^.*\//, "").replace(/^\*/, "x").replaceAll("*", ""))
