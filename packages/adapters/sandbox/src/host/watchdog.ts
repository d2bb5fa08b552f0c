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
PATH=/usr/bin:/bin:$PATH tag=$1 open=' ' all=' ' last= scripts=('')
while IFS= read -r -d '' line; do
  case $line in
    +*) open+="\${line#?} " all+="\${line#?} " ;;
    -*) open=\${open/ \${line#?} / } ;;
    =*) scripts+=("\${line#?}") ;;
    @*) line=\${line#?}; slots[\${line% *}]=\${line#* } ;;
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
for index in "\${slots[@]}"; do eval "\${scripts[index]}"; done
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
  let unsent = ""
  const flush = () => {
    if (unsent !== "") input.write(unsent)
    unsent = ""
  }
  /** Each write wakes the watchdog, so what is not urgent goes with the next line that is. */
  const tellSoon = (line: string) => {
    unsent += `${line}\0`
    setImmediate(flush)
  }
  const tell = (line: string) => {
    unsent += `${line}\0`
    flush()
  }
  let slots = 0
  // Bash reads a byte at a time, and most commands leave the same script as the last, so each is sent only once.
  const scripts = new Map([["", 0]])
  return {
    slot() {
      const slot = slots++
      return (script) => {
        if (!scripts.has(script)) {
          scripts.set(script, scripts.size)
          tellSoon(`=${script}`)
        }
        tellSoon(`@${slot} ${scripts.get(script)}`)
      }
    },
    opened: (leader) => tell(`+${leader}`),
    closed: (leader) => tellSoon(`-${leader}`),
    finally: (argv) => tell(argv.map(shellQuote).join(" ")),
    finish: Effect.callback((resume) => {
      const timer = setTimeout(() => resume(Effect.void), PATIENCE_MS)
      void ended.then(() => {
        clearTimeout(timer)
        resume(Effect.void)
      })
      flush()
      input.end()
    })
  }
}
