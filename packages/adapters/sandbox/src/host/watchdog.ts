/**
 * A small process that cleans up when its input ends, which it does however Mortise ends, `kill -9` included.
 * It ends the process sessions that commands were started in. A daemon that made a session of its own is left alone.
 */
import { shellQuote } from "@mortise/core"
import { Effect } from "effect"
import { spawn } from "node:child_process"
import type { Socket } from "node:net"
import type { Environment } from "../options.ts"
import { TAG } from "./processTree.ts"

export interface Watchdog {
  /** The command that leads this session has started. */
  opened(leader: number): void
  /** Its output has ended, so its id may come to be reused. From now on only the tag shows what is left of it. */
  closed(leader: number): void
  /** A command to run last. */
  finally(argv: ReadonlyArray<string>): void
  /** A place for a script to run once the commands have ended. Each script replaces the last, and "" takes it back. */
  slot(): (script: string) => void
  /** Has it clean up now. */
  readonly finish: Effect.Effect<void>
}

const SCRIPT = `
trap '' HUP INT TERM
PATH=/usr/bin:/bin:$PATH tag=$1 open=' ' all=' ' last=
while IFS= read -r -d '' line; do
  case $line in
    +*) open+="\${line#?} " all+="\${line#?} " ;;
    -*) open=\${open/ \${line#?} / } ;;
    =*) line=\${line#?}; slots[\${line%% *}]=\${line#* } ;;
    *) last="$line; $last" ;;
  esac
done
find_members() {
  members=
  if [[ ! -d /proc/self ]]; then
    while read -r pid group; do [[ $open == *" $group "* ]] && members+=" $pid"; done < <(ps -A -o pid=,pgid=)
    return
  fi
  for folder in /proc/[0-9]*; do
    read -r stat < "$folder/stat" || continue
    set -- \${stat##*) }
    [[ $1 != Z && $all == *" $4 "* ]] || continue
    [[ $open == *" $4 "* ]] || { grep -qa "${TAG}=$tag" "$folder/environ" && open+="$4 "; } || continue
    members+=" \${folder#/proc/}"
  done
}
for signal in TERM KILL KILL KILL KILL; do
  find_members
  [[ $members ]] || break
  kill -$signal $members
  sleep 0.1
done
for script in "\${slots[@]}"; do eval "$script"; done
eval "$last"
`

const PATIENCE_MS = 10_000

/** Every command's tag starts with `tagPrefix`. */
export const startWatchdog = (bash: string, env: Environment, tagPrefix: string): Watchdog => {
  const child = spawn(bash, ["--norc", "-p", "-c", SCRIPT, "mortise-watchdog", tagPrefix], {
    cwd: "/",
    env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"]
  })
  const ended = new Promise<void>((resolve) => child.on("exit", () => resolve()).on("error", () => resolve()))
  child.unref()
  const input = (child.stdin as Socket).on("error", () => {}).unref()
  const tell = (line: string) => void input.write(`${line}\0`)
  let slots = 0
  return {
    slot() {
      const index = slots++
      return (script) => tell(`=${index} ${script}`)
    },
    opened: (leader) => tell(`+${leader}`),
    closed: (leader) => tell(`-${leader}`),
    finally: (argv) => tell(argv.map(shellQuote).join(" ")),
    finish: Effect.callback((resume) => {
      const timer = setTimeout(() => resume(Effect.void), PATIENCE_MS)
      void ended.then(() => {
        clearTimeout(timer)
        resume(Effect.void)
      })
      input.end()
    })
  }
}
