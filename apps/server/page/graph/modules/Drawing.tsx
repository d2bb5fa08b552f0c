/** The picture of modules: boxes in layers, and lines whose width is their weight. */
import type { Dependency, Module, ModuleMap } from "@mortise/codegraph"
import { useContext, useMemo } from "preact/hooks"
import { count, plural } from "../../format.ts"
import { useSome } from "../lists.tsx"
import { useRoving } from "../roving.ts"
import { Place, useRestored } from "../visit.ts"
import type { Cycles } from "./cycles.ts"
import { BOX_HEIGHT, gridOf, heightOf, type Line, placeBoxes, routeLines } from "./geometry.ts"
import { layersOf, MAX_DRAWN } from "./layers.ts"
import { dependencyLink, isFile, moduleLink, nameWithin, openLink } from "./names.ts"

/** A box has a module's own name in front, and the folders on the way there below that. */
const splitName = (name: string) => {
  const at = name.lastIndexOf("/", name.length - 2) + 1
  return { way: name.slice(0, at), own: name.slice(at) }
}

export const Drawing = (
  { cycles, map, width }: { readonly map: ModuleMap; readonly cycles: Cycles; readonly width: number }
) => {
  const { route } = useContext(Place)
  const [showsAll, setShowsAll] = useRestored("all lines", false)
  const { boxes, dependencies, main, rows } = useMemo(() => {
    const names = map.modules.map(({ path }) => splitName(nameWithin(map.path, path)))
    // The second line is in smaller type, and ends in a size.
    const longest = Math.max(...names.map(({ own, way }) => Math.max(own.length, way.length * 0.8 + 10)))
    const { boxWidth, perRow } = gridOf(width, longest)
    const layers = layersOf(map, cycles, perRow)
    return { ...layers, boxes: placeBoxes(layers.rows, width, boxWidth) }
  }, [map, cycles, width])

  const isChosen = ({ from, to }: Dependency) => from === route.from && to === route.to
  const isOwn = ({ from, to }: Dependency) => from === route.module || to === route.module
  const hasChosenBox = boxes.has(route.module ?? "")
  const lines = useMemo(() => {
    const isDrawn = (each: Dependency) => hasChosenBox ? isOwn(each) : showsAll || main.includes(each) || isChosen(each)
    return routeLines(dependencies.filter(isDrawn), boxes, width)
  }, [boxes, showsAll, route])
  const near = new Set(
    map.dependencies.filter((each) => isOwn(each) || isChosen(each)).flatMap(({ from, to }) => [from, to])
  )
  const modules = new Map(map.modules.map((each) => [each.path, each]))
  const inCycles = new Set(cycles.groups.flat())
  const hasNumbers = dependencies.some(({ from }) => !isFile(from))
  const heaviest = dependencies[0]?.weight ?? 1
  const box = (module: Module) => (
    <ModuleBox module={module} folder={map.path} isNear={near.has(module.path)} isInCycle={inCycles.has(module.path)} />
  )
  const undrawn = map.modules.filter(({ path }) => !boxes.has(path))
  const isCrowded = undrawn.some(({ path }) => map.dependencies.some(({ from, to }) => from === path || to === path))
  const { more, some } = useSome("undrawn", undrawn, 60)
  const [drawnRef, undrawnRef] = [useRoving("modules"), useRoving("undrawn")]

  return (
    <>
      {rows.length > 0 && (
        <>
          <div class="map-legend">
            <span>Each stands above what it uses.{hasNumbers && " A line's number counts the importing files."}</span>
            {cycles.closing.size > 0 && (
              <span class="toggle">
                <svg width={22} height={8} aria-hidden="true">
                  <path class="edge likely" d="M1 4h20" />
                </svg>
                closes a cycle
              </span>
            )}
            {main.length < dependencies.length && (
              <label class="toggle">
                <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
                All {count(dependencies.length)} lines, not only the main {count(main.length)}
              </label>
            )}
          </div>
          <div
            class="map"
            role="group"
            aria-label="Modules"
            ref={drawnRef}
            style={{ height: `${heightOf(rows.length)}px` }}
          >
            {/* The lists beside the picture lead to every dependency, for the keyboard and for screen readers. */}
            <svg width={width} height={heightOf(rows.length)} aria-hidden="true">
              {lines.toReversed().map((line) => (
                <Arrow
                  line={line}
                  folder={map.path}
                  share={line.dependency.weight / Math.max(heaviest, 8)}
                  isClosing={cycles.closing.has(line.dependency)}
                  isChosen={isChosen(line.dependency)}
                />
              ))}
              {lines.map(({ dependency, label }) =>
                label && !isFile(dependency.from) && (
                  <text class="weight" x={label.x} y={label.y + 4}>{count(dependency.weight)}</text>
                )
              )}
            </svg>
            {/* One flat list, so that a box keeps the keyboard when an edit moves it to another row. */}
            {Array.from(boxes, ([path, { row, width: own, x, y }]) => {
              const module = modules.get(path)
              const style = { left: `${x}px`, top: `${y}px`, width: `${own}px`, height: `${BOX_HEIGHT}px` }
              return <div key={path} data-row={row} style={style}>{module && box(module)}</div>
            })}
          </div>
        </>
      )}
      {undrawn.length > 0 && (
        <div class="undrawn">
          <p class="hint">
            {isCrowded
              ? `The picture has room for the ${MAX_DRAWN} most connected. The other ${count(undrawn.length)}:`
              : "With no imports to or from the others here:"}
          </p>
          <ul ref={undrawnRef}>{some.map((module) => <li key={module.path}>{box(module)}</li>)}</ul>
          {more}
        </div>
      )}
    </>
  )
}

/** The first click chooses it, and the second opens it. */
const ModuleBox = ({ folder, isInCycle, isNear, module: { files, lines, path } }: {
  readonly module: Module
  readonly folder: string
  readonly isNear: boolean
  readonly isInCycle: boolean
}) => {
  const { route } = useContext(Place)
  const isChosen = route.module === path
  const { own, way } = splitName(nameWithin(folder, path))
  const size = isFile(path) ? plural(lines, "line") : plural(files, "file")
  return (
    <a
      class={["box", isFile(path) ? "of-file" : "of-folder", isNear && "near"].filter(Boolean).join(" ")}
      href={isChosen ? openLink(path) : moduleLink(route, path)}
      aria-current={isChosen || undefined}
      title={path}
    >
      <span class="name" style={{ "--length": own.length }}>{own}</span>{" "}
      <small>
        {isInCycle && <span class="cycle" role="img" aria-label="in a cycle" title="In a cycle">↻</span>}{" "}
        {isChosen ? "Open ›" : [way, size].filter(Boolean).join(" · ")}
      </small>
    </a>
  )
}

const Arrow = ({ folder, isChosen, isClosing, line: { dependency, path, tip }, share }: {
  readonly line: Line
  readonly folder: string
  /** Of the heaviest line's weight. */
  readonly share: number
  readonly isClosing: boolean
  readonly isChosen: boolean
}) => {
  const { route } = useContext(Place)
  const { from, to, weight } = dependency
  const size = 7 + 3 * Math.sqrt(share)
  return (
    <g
      class={["dependency", isClosing && "closing", isChosen && "chosen"].filter(Boolean).join(" ")}
      onClick={() => (location.hash = dependencyLink(route, dependency))}
    >
      <title>{`${nameWithin(folder, from)} → ${nameWithin(folder, to)}: ${plural(weight, "file")}`}</title>
      <path class="reach" d={path} />
      <path class="stroke" d={path} stroke-width={1 + 2.5 * Math.sqrt(share)} />
      <path class="tip" d={`M${tip.x} ${tip.y}l${-size / 2} ${tip.isDown ? -size : size}h${size}z`} />
    </g>
  )
}
