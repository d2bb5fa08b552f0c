/** Telling from a command's output what the sandbox refused. The system reports refusals to the command alone. */
import { makeTailBuffer, type Step } from "@mortise/core"
import * as Path from "node:path"
import { type Rule, ruleFor } from "./rules/Access.ts"

const WINDOW = 16_384

const WRITE =
  /Read-only file system|\bEROFS\b|could not (write|lock) config file|Operation not permitted|resource busy|cross-device link/i
const GIT_WENT_ON = /^(error|warning): unable to (unlink|write upstream)/
const MISSING = /No such file|Permission denied|not permitted|ENOENT|EACCES|Couldn't load|No secret key/i
/** A refused connection is not among them: that is a closed port, as it would be anywhere. */
const UNROUTED = new RegExp(
  "Network is unreachable|(Could not|Couldn't|unable to|failed to) resolve (host|address)|name resolution|" +
    "\\b(EAI_AGAIN|ENOTFOUND|ENETUNREACH)\\b|dial (tcp|udp):? lookup|getaddrinfo|UnknownHostException",
  "i"
)
const DOWNLOADER = /(^|[\s;&|(])(curl|wget|nc|ssh|ping)\s/
const LOCAL = /localhost|127\.0\.0\.1|::1/
const LIMIT =
  /File (too large|size limit exceeded)|\bEFBIG\b|Cannot allocate memory|MemoryError|out of memory|allocation failed|fork: /i

/** Keeps the start and the end of the output, where such messages are. */
export const makeWitness = () => {
  let head = ""
  const tail = makeTailBuffer(WINDOW)
  return {
    see(text: string) {
      if (head.length < WINDOW) head += text.slice(0, WINDOW)
      tail.push(text)
    },
    text: () => `${head}\n${tail.text()}`
  }
}

export const isUnrouted = (output: string): boolean => UNROUTED.test(output)

export const WITHOUT_PROXY = "a connection or look-up that did not go through the proxy in HTTPS_PROXY"

/**
 * What the output may say of the network.
 * - `nothing`: commands have the machine's, or a record tells better.
 * - `strays`: there is a proxy, and no record of what went round it.
 * - `all`: there is no way out.
 */
export type NetworkSigns = "nothing" | "strays" | "all"

export const whatWasBlocked = (
  { argv, cwd, exit, output }: Step,
  rules: ReadonlyArray<Rule>,
  network: NetworkSigns
): string | undefined => {
  const failed = exit.type !== "exited" || exit.code !== 0
  const command = argv.join(" ")
  // A command that succeeded may only be showing such words, as in source code. A complaint starts with who makes it.
  const lines = output.split(/[\r\n]+/).filter((line) => failed || /^[\w./-]+(: line \d+)?: \S/.test(line))
  const says = (pattern: RegExp) => lines.some((line) => pattern.test(line))
  const hidden = lines.filter((line) => MISSING.test(line)).slice(0, 50)
    .flatMap((line) => line.match(/[^\s'"‘’`:,()]+/g)?.slice(0, 50) ?? [])
    .map((word) => ruleFor(Path.resolve(cwd, word), rules))
    .find((rule) => rule?.access === "hide")
  if (hidden) return `access to ${hidden.path}, which is hidden`
  if (says(GIT_WENT_ON)) return "part of git's work, which git may have left half done: look at git status"
  if (says(WRITE) && says(/\.git\/(?!hooks|config)/)) {
    return "a write to a repository, which only an approved command in the foreground may change"
  }
  if (says(WRITE)) return "a write outside the workspace, or to hooks, settings or code that runs outside the sandbox"
  if (says(/Cannot connect to the Docker/)) return "access to Docker's socket, which is hidden"
  if (network === "strays" && says(UNROUTED)) return WITHOUT_PROXY
  if (network === "all" && (says(UNROUTED) || (failed && DOWNLOADER.test(command) && !LOCAL.test(command)))) {
    return "network access"
  }
  if (says(/(gpg|ssh-keygen) failed to sign|Permission denied \(publickey/)) return "access to a key, which is hidden"
  if (says(LIMIT) || (exit.type === "killed" && exit.signal === "SIGXFSZ")) {
    return "going past its limit on memory, processes or file size"
  }
  return undefined
}
