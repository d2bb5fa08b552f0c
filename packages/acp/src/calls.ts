/** Tool calls as an editor shows them, from their announcement to their result. */
import type { SessionUpdate, ToolCallContent, ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk"
import { type FileDiff, makeTailBuffer, parseArguments, type PreparedCall, type ToolResult } from "@mortise/core"
import { fenced, titleOf } from "@mortise/frontend"
import { Predicate, Result } from "effect"
import * as Path from "node:path"
import { stripVTControlCharacters } from "node:util"
import { diffContent, imageBlock, textContent } from "./content.ts"

const KINDS: ReadonlyArray<readonly [ToolKind, RegExp]> = [
  [
    "read",
    /^(read_file|read_all|ls|tree|file_info|outline|skill_read|codegraph_node|git_(status|diff|log|show|blame))$/
  ],
  ["edit", /^(write_file|edit_file|apply_patch|compose_files|mkdir)$/],
  ["delete", /^delete_file$/],
  ["move", /^move_file$/],
  ["search", /^(glob|grep|(struct_|semantic_)?search|codegraph_\w+|architecture|lsp|recall|use_tool)$/],
  ["execute", /^(bash|bash_pty|background_bash|terminal|run_tests|eval|debug_\w+|git_\w+|worktree)$/],
  ["fetch", /^(web_fetch|web_search|browser|open_web_preview)$/],
  ["think", /^(think|todo_write|task|spawn_batch)$/],
  ["switch_mode", /^plan_(enter|exit)$/]
]

const [LIVE_BYTES, LIVE_PAUSE_MS, MAX_LOCATIONS] = [8192, 200, 50]

export type Calls = ReturnType<typeof makeCalls>

interface Announced {
  readonly id: string
  readonly name: string
  readonly arguments: unknown
}

/** The sub-agent that makes a call. */
export interface Caller {
  readonly task: string
  readonly role?: string
}

export const makeCalls = (cwd: string, send: (update: SessionUpdate) => void) => {
  const open = new Map<string, ReturnType<typeof makeCall>>()
  const keyOf = (task: string | undefined, id: string) => `${task ?? ""} ${id}`
  return {
    /** A model's ids may repeat from step to step and between agents, so the editor's is the position in the log. */
    begin(call: Announced, position: number, caller: Caller | undefined) {
      const key = keyOf(caller?.task, call.id)
      open.set(
        key,
        makeCall(call, { toolCallId: `call-${position}`, caller, cwd, send, onEnd: () => open.delete(key) })
      )
    },
    find: (task: string | undefined, id: string) => open.get(keyOf(task, id)),
    /** The earliest unfinished call of a tool, with this input if there is one. */
    running: (name: string, matches: (input: Readonly<Record<string, unknown>>) => boolean) =>
      [...open.values()].find((call) => call.is(name, matches))
  }
}

const makeCall = (
  announced: Announced,
  { caller, cwd, onEnd, send, toolCallId }: {
    readonly toolCallId: string
    readonly caller: Caller | undefined
    readonly cwd: string
    readonly send: (update: SessionUpdate) => void
    readonly onEnd: () => void
  }
) => {
  let { input, name } = unwrap(announced.name, announced.arguments)
  let files: ReadonlyArray<FileDiff> = []
  let diffs: Array<ToolCallContent> | undefined
  let output: ReturnType<typeof makeTailBuffer> | undefined
  let timer: NodeJS.Timeout | undefined

  const heading = (paths: ReadonlyArray<string>, root: string) => {
    const given = input["start_line"] ?? input["anchor_line"] ?? input["line"]
    const locations = paths.slice(0, MAX_LOCATIONS).map((path) => {
      const hunk = files.find((file) => file.path === path)?.hunks[0]
      const line = hunk ? hunk.newStart + hunk.lines.findIndex(({ type }) => type !== "context") : Number(given)
      return { path: Path.resolve(root, path), ...(Number.isInteger(line) && line > 0 && line < 2 ** 32 && { line }) }
    })
    const title = `${caller ? `${caller.role ?? "sub-agent"}: ` : ""}${titleOf(name, input)}`
    return { toolCallId, name, title, kind: KINDS.find(([, names]) => names.test(name))?.[0] ?? "other", locations }
  }
  const update = (fields: Omit<ToolCallUpdate, "toolCallId">) =>
    send({ sessionUpdate: "tool_call_update", toolCallId, ...fields })

  let head = heading([input["path"], input["paths"]].flat().filter(Predicate.isString), cwd)
  send({ sessionUpdate: "tool_call", ...head, status: "pending", rawInput: input })

  return {
    is: (tool: string, matches: (input: Readonly<Record<string, unknown>>) => boolean) =>
      name === tool && matches(input),
    /** For a request for permission, which has to stand by itself. A call may make one after it has begun. */
    describe: (more: ReadonlyArray<ToolCallContent>): ToolCallUpdate => ({
      ...head,
      status: "pending",
      rawInput: input,
      content: [...diffs ?? [], ...more]
    }),
    preview: (changed: ReadonlyArray<FileDiff>) => void (files = changed),
    /** Now its arguments are repaired, and its paths resolved. */
    prepare(call: PreparedCall, root: string) {
      ;({ input, name } = unwrap(call.tool.name, call.input))
      head = heading(call.paths, root)
      if (files.length > 0) diffs = diffContent(files, call.changes ?? [], root)
      update({ ...head, ...(diffs && { content: diffs }) })
    },
    start: () => update({ status: "in_progress" }),
    write(text: string) {
      const tail = output ??= makeTailBuffer(LIVE_BYTES)
      tail.push(text)
      timer ??= setTimeout(() => {
        timer = undefined
        update({ content: [textContent(fenced(stripVTControlCharacters(tail.text())))] })
      }, LIVE_PAUSE_MS)
    },
    end({ content, exitCode, images = [], isError }: ToolResult) {
      clearTimeout(timer)
      onEnd()
      // An editor may take a diff for a change that was made.
      const changed = isError ? [] : diffs ?? diffContent(files, [], cwd)
      const pictures = images.map((image): ToolCallContent => ({ type: "content", content: imageBlock(image) }))
      const plan = name === "plan_exit" && Predicate.isString(input["plan"]) ? [textContent(input["plan"])] : []
      update({
        status: isError || exitCode ? "failed" : "completed",
        content: [...changed, ...plan, textContent(fenced(stripVTControlCharacters(content))), ...pictures]
      })
    }
  }
}

/** A call through `use_tool` is shown as a call of the tool that it names. */
const unwrap = (name: string, args: unknown): { name: string; input: Readonly<Record<string, unknown>> } => {
  const input = Result.getOrElse(parseArguments(args), (): Record<string, unknown> => ({}))
  return name === "use_tool" && Predicate.isString(input["name"]) && input["args"]
    ? unwrap(input["name"], input["args"])
    : { name, input }
}
