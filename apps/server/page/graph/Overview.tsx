/** Where the Explorer starts: the modules of the project or of one folder, a box for a question, and what is indexed. */
import type { ModuleMap, Status } from "@mortise/codegraph"
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { api } from "../api.ts"
import { useFromFiles } from "../files.ts"
import { count, plural } from "../format.ts"
import { useSize } from "../hooks.ts"
import { focus, Problem, Waiting } from "../parts.tsx"
import { visible } from "../text/visible.ts"
import { Section, SymbolList, useSome } from "./lists.tsx"
import { findCycles } from "./modules/cycles.ts"
import { Details } from "./modules/Details.tsx"
import { Drawing } from "./modules/Drawing.tsx"
import { nameWithin, openLink } from "./modules/names.ts"
import { QuestionBox } from "./QuestionBox.tsx"
import { Place, useRestoredScroll, useSettled } from "./visit.ts"

type Indexed = Omit<Status, "index">

export const Overview = () => {
  const now = useContext(Place)
  const { folder = "" } = now.route
  const loaded = useFromFiles(
    (signal) => Promise.all([api.modules(folder, signal), folder === "" ? api.graphStatus(signal) : undefined]),
    [folder]
  )
  const { error, place, value } = useSettled({ ...loaded, place: now }, loaded.isLoading)
  if (!value && !error) {
    return (
      <div class="blank">
        <Waiting>Indexing the project</Waiting>
      </div>
    )
  }
  return (
    <Place.Provider value={place}>
      {loaded.isLoading && <div class="loading" role="progressbar" aria-label="Loading" />}
      <Folder key={place.route.folder} map={value?.[0]} status={value?.[1]} error={error} />
    </Place.Provider>
  )
}

const Folder = ({ error, map, status }: {
  readonly map: ModuleMap | undefined
  readonly status: Indexed | undefined
  readonly error: string | undefined
}) => {
  const { folder } = useContext(Place).route
  const [scroller, frame, title] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLDivElement>(null),
    useRef<HTMLHeadingElement>(null)
  ]
  const { width } = useSize(frame)
  const cycles = useMemo(() => findCycles(map?.dependencies ?? []), [map])
  useRestoredScroll(scroller, "modules", { isReady: width > 0 })
  // The link that led here is gone, and the keyboard should not have to start from the top of the page.
  useLayoutEffect(() => {
    if (folder !== undefined && document.activeElement === document.body) focus(title.current)
  }, [])

  return (
    <div class="sheet overview" ref={scroller}>
      <header>
        <div>
          <h1 ref={title} tabIndex={-1}>Modules</h1>
          <Crumbs path={map?.path ?? folder ?? ""} />
        </div>
        <QuestionBox />
      </header>
      <Problem message={error} />
      <div class="modules">
        <div ref={frame}>
          {map?.modules.length === 0 && <p class="none">No file here is in a language that the graph knows.</p>}
          {map && width > 0 && <Drawing map={map} cycles={cycles} width={width} />}
          {map && <Aside {...map.aside} />}
        </div>
        {map && <Details map={map} cycles={cycles} />}
      </div>
      <div class="lists">
        {map && map.mostUsed.length > 0 && (
          <section>
            <h2>Most used functions</h2>
            <SymbolList name="most used" items={map.mostUsed} remark={({ users }) => plural(users, "file")} />
          </section>
        )}
        {status && status.languages.length > 0 && <Index {...status} />}
      </div>
      {status && status.notes.length > 0 && <Notes notes={status.notes} />}
    </div>
  )
}

const Crumbs = ({ path }: { readonly path: string }) => {
  const steps = Array.from(path.matchAll(/[^/]+\/?/g), ({ 0: name, index }) => ({
    name,
    path: path.slice(0, index) + name
  }))
  return (
    <nav class="crumbs" aria-label="Folder">
      {[{ name: "Project", path: "" }, ...steps].map((step) => (
        <a href={openLink(step.path)} aria-current={step.path === path ? "location" : undefined}>
          {nameWithin("", step.name).replace(/\/$/, "")}
        </a>
      ))}
    </nav>
  )
}

const ASIDES = { test: "test file", vendored: "vendored file", example: "example file", built: "built file" }

const Aside = (counts: ModuleMap["aside"]) => {
  const kinds = (Object.keys(ASIDES) as Array<keyof typeof ASIDES>).filter((kind) => counts[kind] > 0)
  return kinds.length === 0
    ? null
    : <p class="hint aside">Left aside: {kinds.map((kind) => plural(counts[kind], ASIDES[kind])).join(", ")}.</p>
}

const Index = ({ calls, languages, symbols }: Indexed) => {
  const sum = (key: "files" | "lines") => languages.reduce((total, language) => total + language[key], 0)
  const figures = { files: sum("files"), lines: sum("lines"), symbols, calls: calls.exact + calls.likely + calls.guess }
  return (
    <section>
      <h2>Indexed</h2>
      <dl class="figures">
        {Object.entries(figures).map(([name, number]) => (
          <div>
            <dt>{name}</dt>
            <dd>{count(number)}</dd>
          </div>
        ))}
      </dl>
      <ul class="ranked">
        {languages.toSorted((a, b) => b.lines - a.lines).map(({ lines, name }) => (
          <li>
            <div>
              <span>{name}</span>
              <progress value={lines} max={sum("lines")} aria-hidden="true" />
              <span class="amount">{plural(lines, "line")}</span>
            </div>
          </li>
        ))}
      </ul>
    </section>
  )
}

const Notes = ({ notes }: Pick<Indexed, "notes">) => {
  const { more, some } = useSome("notes", notes)
  return (
    <Section name="notes" isOpen={false} summary={`${plural(notes.length, "file")} left out, or read only in part`}>
      <ul class="files">
        {some.map(({ file, reason }) => (
          <li>
            <span class="whole-path">{visible(file)}</span> {reason}
          </li>
        ))}
      </ul>
      {more}
    </Section>
  )
}
