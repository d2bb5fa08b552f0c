/** Seatbelt on macOS, through `sandbox-exec`. In its profiles the last rule that matches wins. */
import { Effect } from "effect"
import { entryAt } from "../paths.ts"
import type { Rule } from "../rules/Access.ts"
import { limitFileSize, type SandboxLayer, searchVariables, tempVariables } from "./Confiner.ts"

export const seatbelt: SandboxLayer = ({ host, limits, options, temp }) => {
  const program = host.find("sandbox-exec")
  if (program === undefined) return [Effect.fail("sandbox-exec is not on PATH; it is part of macOS")]
  // macOS does not enforce a limit on memory, and counts all of a user's processes together.
  const launcher = `${limitFileSize(limits)}exec -- "$@"`

  return [Effect.succeed({
    temp,
    goesByNames: true,
    wrap(command, given, guarded) {
      // Seatbelt goes by names, so it can also protect a link, and what does not exist yet.
      const unmounted = [...new Set(guarded)].filter((path) => entryAt(path)?.isSymbolicLink() ?? true)
      const rules: ReadonlyArray<Rule> = [...given, { path: temp, access: "write", isFolder: true }]
      const denials = unmounted.map((_, index) => `(deny file-write* (literal (param "P${rules.length + index}")))`)
      const profile = [BASE, options.network ? NETWORK : "", ...rules.map(clause), ...denials, sockets(given.length)]
        .join("\n")
      return {
        env: tempVariables(temp, options),
        argv: [
          [program, "-p", profile],
          // Paths are parameters, so no name of a folder can change the profile.
          [...rules.map(({ path }) => path), ...unmounted].flatMap((path, index) => ["-D", `P${index}=${path}`]),
          ["--", "bash", "--norc", "-p", "-c", launcher, "bash", "env", "--"],
          searchVariables({ ...options.env, ...command.env }, host),
          host.resolve(command.argv)
        ].flat()
      }
    }
  })]
}

const services = (names: string) => `(allow mach-lookup ${names.replace(/\S+/g, '(global-name "com.apple.$&")')})`

/** Node asks the host for its processors, Java asks by writing a sysctl, and both watch for the machine's sleep. */
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read* pseudo-tty ipc-posix-sem ipc-posix-shm user-preference-read)
(allow signal process-info* (target same-sandbox))
(allow mach-host*)
(allow sysctl-write (sysctl-name "kern.grade_cputype"))
(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))
${services("PowerManagement.control system.notification_center")}
(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|tty|ptmx|dtracehelper|ttys[0-9]+|fd/[0-9]+)$"))
${services("system.opendirectoryd.libinfo system.opendirectoryd.membership system.logger logd bsd.dirhelper FSEvents")}`

const NETWORK = `(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))
(allow system-socket)
${services("SystemConfiguration.configd SystemConfiguration.DNSConfiguration networkd trustd.agent ocspd")}`

/** Tools such as tsx talk to their children through a socket in the temporary folder, which counts as network. */
const sockets = (index: number) => {
  const place = `unix-socket (subpath (param "P${index}"))`
  return `(allow system-socket (socket-domain AF_UNIX))
(allow network-bind (local ${place}))
(allow network-outbound (remote ${place}))`
}

const clause = ({ access, isFolder }: Rule, index: number) => {
  const place = `(${isFolder ? "subpath" : "literal"} (param "P${index}"))`
  if (access === "hide") return `(deny file-read* file-write* ${place})\n(allow file-read-metadata ${place})`
  if (access === "read") return `(allow file-read* ${place})\n(deny file-write* ${place})`
  // Renaming the folder itself would take what is protected in it out from under its rules.
  return `(allow file-read* file-write* ${place})\n(deny file-write-unlink (literal (param "P${index}")))`
}
