/**
 * Effect's command line asks for these services, for prompts and for flags that name files. The command has neither, and
 * Node's implementations would be loaded at every start. Calling one is a defect that names the method.
 */
import { Layer } from "effect"
import * as FileSystem from "effect/FileSystem"
import * as Path from "effect/Path"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Stdio from "effect/Stdio"
import * as Terminal from "effect/Terminal"

export const layerUnusedServices = Layer.mergeAll(
  Layer.mock(FileSystem.FileSystem, {} as FileSystem.FileSystem),
  Layer.mock(Path.Path, {} as Path.Path),
  Layer.mock(Terminal.Terminal, {} as Terminal.Terminal),
  Layer.mock(ChildProcessSpawner, {}),
  Layer.mock(Stdio.Stdio, {} as Stdio.Stdio)
)
