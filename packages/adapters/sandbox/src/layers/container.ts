/** A container for each command, through docker or podman. It sees the image's files, and of the host's only what is mounted. */
import { Paths } from "@mortise/core"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { homeFolder, realPath } from "../paths.ts"
import { type Rule, ruleFor } from "../rules/Access.ts"
import { type Confiner, limitFileSize, type SandboxLayer, type Setting, tempVariables } from "./Confiner.ts"

/** The host's other variables describe the host. */
const PASSED_ON = /^(LANG|LC_\w+|TZ|CI|NO_COLOR|PAGER|GIT_(PAGER|EDITOR|TERMINAL_PROMPT|(AUTHOR|COMMITTER)_\w+))$/

/** Twice, since a container that is only being created does not show at once. */
const REMOVE_ALL =
  'for try in 1 2; do ids=$("$1" ps -aq --filter "label=$2"); [ -z "$ids" ] || { "$1" kill $ids; "$1" rm -f $ids; }; done'

export const container = (engine: "docker" | "podman"): SandboxLayer => (setting) => {
  const { host, limits, options, temp } = setting
  const [program, { image }] = [host.find(engine), options]
  if (program === undefined) return [Effect.fail(`${engine} is not on PATH`)]
  if (image === undefined) return [Effect.fail("no image is named. Set sandbox.image to one that has bash")]

  const label = `mortise.session=${randomUUID()}`
  const [uid = 0, gid = 0] = [process.getuid?.(), process.getgid?.()]
  const gitConfig = realPath(`${homeFolder(options)}/.gitconfig`)
  let count = 0

  const confiner = (user: string, controlGroups: ReadonlyArray<string>): Confiner => ({
    temp: "/tmp",
    showsSockets: true,
    wrap(command, rules) {
      const name = `${label.replace(/[.=]/g, "-")}-${++count}`
      const env = {
        ...Object.fromEntries(Object.entries(options.env).filter(([key]) => PASSED_ON.test(key))),
        ...tempVariables("/tmp", options),
        HOME: "/tmp",
        ...command.env,
        // The image's own holds.
        PATH: undefined
      }
      return {
        isWrapper: true,
        stop: [program, "kill", name],
        argv: [
          [program, "run", "--rm", "--pull=never", "--log-driver=none", `--name=${name}`, `--label=${label}`],
          ["--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges", "--security-opt=label=disable"],
          [user],
          options.network ? [] : ["--network=none"],
          command.terminal || command.stdin !== undefined ? ["--interactive"] : [],
          command.terminal ? ["--tty", "--env=TERM=xterm-256color"] : [],
          controlGroups,
          Object.entries(env).flatMap(([key, value]) => {
            if (value === undefined) return []
            // The engine has the command's variables too, and a secret must not show among its arguments.
            return key !== "PWD" && value === options.env[key] ? [`--env=${key}`] : [`--env=${key}=${value}`]
          }),
          bind(temp, "/tmp"),
          gitConfig && ruleFor(gitConfig, rules)?.access !== "hide"
            ? [bind(gitConfig, "/tmp/.gitconfig", "readonly")]
            : [],
          rules.flatMap((rule) => mount(rule, rules, setting)),
          // The first process of a container cannot be ended by a plain signal, so bash stays in that place.
          [
            `--workdir=${command.cwd}`,
            "--entrypoint=bash",
            "--",
            image,
            "-c",
            `${limitFileSize(limits)}"$@"; exit`,
            "bash",
            ...command.argv
          ]
        ].flat()
      }
    }
  })

  const controlGroups = [
    ...limits.memoryBytes > 0 ? [`--memory=${limits.memoryBytes}`] : [],
    ...limits.processes > 0 ? [`--pids-limit=${limits.processes}`] : []
  ]
  const removeAtEnd = host.cleanUp(["sh", "-c", REMOVE_ALL, "sh", program, label])
  const users = [engine === "podman" && uid !== 0 ? "--userns=keep-id" : `--user=${uid}:${gid}`]
  // Under rootless Docker the container's root is this user. Under any other it cannot write, and fails the trial.
  if (engine === "docker" && uid !== 0) users.push("--user=0:0")
  return users.flatMap((user) => [confiner(user, controlGroups), confiner(user, [])])
    .map((candidate, index) => (index === 0 ? Effect.as(removeAtEnd, candidate) : Effect.succeed(candidate)))
}

const mount = (
  { access, isFolder, path, source = path }: Rule,
  rules: ReadonlyArray<Rule>,
  { empty, unreadable }: Setting
) => {
  if (access !== "hide") return [access === "write" ? bind(path, path) : bind(source, path, "readonly")]
  if (!rules.some((outer) => outer.access !== "hide" && Paths.isWithin(path, outer.path))) return []
  // Not a tmpfs, which podman fills with what lay there, and not /dev/null, which would swallow a write.
  return [bind(isFolder ? empty : unreadable, path, "readonly")]
}

/** The value of `--mount` is a line of CSV. */
const bind = (source: string, target: string, ...flags: Array<string>) =>
  `--mount=${
    ["type=bind", `source=${source}`, `target=${target}`, ...flags]
      .map((field) => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(",")
  }`
