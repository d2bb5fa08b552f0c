/** The block of code around a line, from indentation alone, so that it works in any language. */

const CLOSER = /^\s*([)\]}]|(end|fi|done|esac)\b|<\/)/
/** A line at a block's own depth that carries it on: the end of a long signature, a brace of its own, an `else`. */
const CONTINUATION = /^\s*([)\]}].*[{:([]\s*$|\{\s*$|(else|elif|elsif|except|finally|catch|rescue|ensure|where)\b)/
const CONTROL = /^\s*(if|unless|for|foreach|while|do|loop|try|with|switch|match|case|default|select|when|begin)\b/
const COMMENT = /^\s*(#|\/\/)/
const PREAMBLE = /^\s*(@|#|\/\/|\/\*|\*|--)/

/**
 * Returns the first and last index of the block that `anchor` opens or lies in. Each of `levels` past the first goes
 * one block further out, and 0 goes all the way. Without `levels`, it goes out past `if`, `for` and the like.
 */
export const blockAround = (lines: ReadonlyArray<string>, anchor: number, levels?: number): [number, number] => {
  const { depth, endOf, seek, text } = reader(lines)
  /** From a closing or continuing line back to the line that opens its block. */
  const opener = (index: number) =>
    seek(index, -1, (at) => depth(at) <= depth(index) && !CLOSER.test(text(at)) && !CONTINUATION.test(text(at))) ??
      index
  const enclosing = (index: number) => {
    const outer = seek(index, -1, (at) => depth(at) < depth(index))
    return outer === undefined ? undefined : opener(outer)
  }

  const start = opener(seek(anchor, 1, (at) => !/^\s*@/.test(text(at))) ?? seek(anchor, -1, () => true) ?? anchor)
  let header = endOf(start) > start ? start : enclosing(start) ?? start
  for (let level = 1; levels === undefined ? CONTROL.test(text(header)) : level !== levels; level++) {
    const outer = enclosing(header)
    if (outer === undefined) break
    header = outer
  }
  let first = header
  while (first > 0 && depth(first - 1) >= depth(header) && PREAMBLE.test(text(first - 1))) first--
  return [Math.min(first, anchor), Math.max(endOf(header), anchor)]
}

/** The last index of the block that `header` opens, or `header` itself if it opens none. */
export const blockEnd = (lines: ReadonlyArray<string>, header: number): number => reader(lines).endOf(header)

const reader = (lines: ReadonlyArray<string>) => {
  const text = (index: number) => lines[index] ?? ""
  const isBlank = (index: number) => text(index).trim() === ""
  const depth = (index: number) => (/^\s*/.exec(text(index))?.[0] ?? "").replaceAll("\t", "    ").length
  const seek = (from: number, step: 1 | -1, fits: (index: number) => boolean) => {
    let index = from
    while (index >= 0 && index < lines.length && (isBlank(index) || !fits(index))) index += step
    return index >= 0 && index < lines.length ? index : undefined
  }
  const endOf = (header: number) => {
    // A line that is commented out may stand at any depth.
    const ends = (at: number) =>
      !COMMENT.test(text(at)) &&
      (depth(at) < depth(header) || (depth(at) === depth(header) && !CONTINUATION.test(text(at))))
    const next = seek(header + 1, 1, ends)
    if (next !== undefined && depth(next) === depth(header) && CLOSER.test(text(next))) return next
    return seek(
      (next ?? lines.length) - 1,
      -1,
      (at) => at <= header || depth(at) > depth(header) || !COMMENT.test(text(at))
    ) ?? header
  }
  return { text, depth, seek, endOf }
}
