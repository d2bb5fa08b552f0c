/** Programs that Python code holds in strings, as a test does that starts another interpreter. No move edits them. */
import { descendants } from "../../../query/structure/trees.ts"
import type { PythonFile } from "./PythonFile.ts"

export interface ProgramImport {
  readonly start: number
  /** The dotted name after `import`, or after `from`. */
  readonly module: string
  /** The words after `from … import`. */
  readonly names: ReadonlyArray<string>
  readonly program: string
}

const IMPORT = /(?<=(?:^|[;\n]|\\n)[ \t]*)(?:import (\w[\w.]*)|from (\w[\w.]*) import (\([^)]*|[\w ,]*))/g

/** An example in a docstring is no program. */
export const importsInStrings = (file: PythonFile): Array<ProgramImport> => {
  const nodes = descendants(file.root)
  const docstrings = new Set(
    nodes.filter(({ type }) => type === "expression_statement").map((each) => each.children[0])
  )
  return nodes.filter((node) => node.type === "string" && node.text.includes("import ") && !docstrings.has(node))
    .flatMap(({ start, text }) => {
      const program = text.replace(/^\w*["']+/, "")
      const offset = start + text.length - program.length
      return Array.from(program.matchAll(IMPORT), ({ 1: whole, 2: from, 3: names, index }) => ({
        start: offset + index,
        module: whole ?? from ?? "",
        names: names?.match(/\w+/g) ?? [],
        program
      }))
    })
}
