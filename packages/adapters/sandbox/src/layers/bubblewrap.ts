/** bubblewrap on Linux: new mount, process and IPC namespaces for each command, and one private network for the session. */
import { type Command, Paths } from "@mortise/core"
import { Effect, type Scope } from "effect"
import { spawn } from "node:child_process"
import type { Socket } from "node:net"
import { homeFolder, realPath } from "../paths.ts"
import { outerFirst, type Rule, ruleFor } from "../rules/Access.ts"
import { type Link, linksToOpenPaths } from "../rules/openPaths.ts"
import { type Confiner, type SandboxLayer, searchVariables, type Setting, tempVariables } from "./Confiner.ts"

export const bubblewrap: SandboxLayer = (setting) => {
  const { host, options } = setting
  const [bwrap, nsenter] = [host.find("bwrap"), host.find("nsenter")]
  if (bwrap === undefined) return [Effect.fail("bwrap is not on PATH. Install the bubblewrap package")]

  // In a user namespace, root could not write files that belong to other users. Without one it needs CAP_SYS_ADMIN.
  return (process.getuid?.() === 0 ? [false, true] : [true]).flatMap((inUserNamespace) => {
    const user = inUserNamespace ? ["--unshare-user"] : ROOT_RIGHTS.flatMap((right) => ["--cap-add", right])
    const start = [bwrap, "--die-with-parent", "--cap-drop", "ALL", ...user]
    if (options.network) return [Effect.succeed(confiner(() => start, setting))]

    const isolated = [...start, "--unshare-net"]
    const alone = Effect.succeed(confiner(() => isolated, setting))
    if (nsenter === undefined) return [alone]
    const together = Effect.map(holdNetwork(start, setting), (pid) => {
      const joinUser = inUserNamespace ? ["--user", "--preserve-credentials"] : []
      const enter = [nsenter, "--target", `${pid}`, "--net", ...joinUser]
      // What only reads needs no network. The trial run, which is the first, must join to show that it can be done.
      let isTried = false
      const joining = confiner(({ lasting = false, writable }) => {
        const joins = lasting || writable.length > 0 || !isTried
        isTried = true
        return joins ? [...enter, ...start] : isolated
      }, setting)
      return { ...joining, loopback: { type: "own", pid, enter } } satisfies Confiner
    })
    return [together, alone]
  })
}

/** What root needs to work in a project of another user's. None of them gets past a read-only mount. */
const ROOT_RIGHTS = ["CAP_DAC_OVERRIDE", "CAP_FOWNER", "CAP_CHOWN"]

/** Keeps a network namespace alive, so that commands can reach the proxy, and one another's servers. */
const holdNetwork = (
  [bwrap = "", ...flags]: ReadonlyArray<string>,
  { host }: Setting
): Effect.Effect<number, string, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() =>
      spawn(bwrap, [
        ...flags,
        "--unshare-net",
        "--ro-bind",
        "/",
        "/",
        host.find("bash") ?? "bash",
        "--norc",
        "-c",
        "echo $$; read"
      ], {
        cwd: "/",
        env: {},
        detached: true,
        stdio: ["pipe", "pipe", "ignore"]
      })
    ),
    (holder) => Effect.sync(() => holder.stdin.destroy())
  ).pipe(Effect.flatMap((holder) =>
    Effect.callback<number, string>((resume) => {
      const fail = () => resume(Effect.fail("it cannot make a network namespace"))
      holder.on("error", fail).on("exit", fail)
      holder.stdout.once("data", (line) => {
        for (const handle of [holder, holder.stdin as Socket, holder.stdout as Socket]) handle.unref()
        resume(Effect.succeed(Number(String(line))))
      })
    })
  ))

const confiner = (
  start: (command: Command) => ReadonlyArray<string>,
  { host, limits, options, temp }: Setting
): Confiner => {
  // Version managers put links under /run on PATH.
  const outOfRun = (path: string | undefined) =>
    path?.split(":").map((folder) => (Paths.isWithin(folder, "/run") && realPath(folder)) || folder).join(":")
  const needed = [homeFolder(options), ...outOfRun(options.env["PATH"])?.split(":") ?? []]
  const links = linksToOpenPaths(options)
  const variablesOf = (command: Command) => {
    const env = { ...options.env, ...command.env }
    return searchVariables({ ...env, PATH: outOfRun(env["PATH"]) }, host)
      .flatMap((variable) => ["--setenv", ...variable.split(/=(.*)/s, 2)])
  }
  const system = ["/run/current-system", "/run/opengl-driver", ...options.network ? [realPath("/etc/resolv.conf")] : []]
    .flatMap((file) => (file && Paths.isWithin(file, "/run") && realPath(file) ? ["--ro-bind", file, file] : []))

  // Set inside, where the count of processes does not include the user's others.
  const prlimit = host.find("prlimit")
  const caps = Object.entries({ data: limits.memoryBytes, nproc: limits.processes, fsize: limits.fileBytes })
    .flatMap(([name, value]) => (value > 0 ? [`--${name}=${value}`] : []))
  const launcher = prlimit && caps.length > 0 ? [prlimit, ...caps, "--"] : ["env", "--"]

  return {
    temp: "/tmp",
    showsSockets: true,
    showsMachine: true,
    wrap: (command, rules) => ({
      isWrapper: true,
      env: tempVariables("/tmp", options),
      argv: [
        start(command),
        ["--unshare-pid", "--unshare-ipc", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
        // The sockets in /run and /tmp, such as Docker's or the desktop's, would lead straight out.
        ["--tmpfs", "/run", ...system, "--bind", temp, "/tmp"],
        mounts(withRoomFor(links, withNeighbours(rules, needed, options)), links),
        variablesOf(command),
        ["--remount-ro", "/run", "--chdir", command.cwd, "--", ...launcher, ...host.resolve(command.argv)]
      ].flat()
    })
  }
}

/** What lies in the host's /tmp around the workspace or on PATH stays as it would be elsewhere: visible and read-only. */
const withNeighbours = (
  rules: ReadonlyArray<Rule>,
  needed: ReadonlyArray<string>,
  { openPaths }: Setting["options"]
): ReadonlyArray<Rule> => {
  const shown = [...needed, ...rules.filter(({ access }) => access !== "hide").map(({ path }) => path)]
  const tops = new Set(openPaths ? [] : shown.flatMap((path) => /^\/tmp\/[^/]+/.exec(path)?.[0] ?? []))
  const added = [...tops].filter((top) => realPath(top) === top && !rules.some(({ path }) => Paths.isWithin(top, path)))
  const isGone = ({ access, path }: Rule) =>
    access === "hide" && /^\/(run|tmp)\//.test(path) &&
    ![...added, ...shown].some((folder) => folder !== path && Paths.isWithin(path, folder))
  return [
    ...added.map((path): Rule => ({ path, access: "read", isFolder: true })),
    ...rules.filter((rule) => !isGone(rule))
  ]
    .sort(outerFirst)
}

/** A command has a /tmp and a /run of its own, so a link in the host's needs an empty folder to be made in. */
const withRoomFor = (links: ReadonlyArray<Link>, rules: ReadonlyArray<Rule>): ReadonlyArray<Rule> => {
  const lost = links.filter(({ path }) => !ruleFor(path, rules))
  const tops = new Set(lost.flatMap(({ path }) => /^\/(run|tmp)\/[^/]+(?=\/)/.exec(path)?.[0] ?? []))
  return [...Array.from(tops, (path): Rule => ({ path, access: "hide", isFolder: true })), ...rules].sort(outerFirst)
}

const mounts = (rules: ReadonlyArray<Rule>, links: ReadonlyArray<Link>): Array<string> => [
  ...rules.flatMap(({ access, isFolder, path, source = path }) => {
    if (access === "hide") return isFolder ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path]
    return [access === "write" ? "--bind" : "--ro-bind", source, path]
  }),
  ...links.flatMap(({ path, target }) => ruleFor(path, rules)?.access === "hide" ? ["--symlink", target, path] : []),
  // Last, because what is shown inside a hidden folder needs a place to be mounted on.
  ...rules.flatMap(({ access, isFolder, path }) => (access === "hide" && isFolder ? ["--remount-ro", path] : []))
]
