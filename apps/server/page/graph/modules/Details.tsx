/** What stands beside the picture of modules: the chosen module, the imports behind the chosen line, or all the lines. */
import type { Dependency, ModuleMap } from "@mortise/codegraph"
import type { ComponentChildren } from "preact"
import { useContext, useLayoutEffect, useRef } from "preact/hooks"
import { api } from "../../api.ts"
import { useFromFiles } from "../../files.ts"
import { count, plural } from "../../format.ts"
import { IconButton } from "../../Icon.tsx"
import { focus, Problem, Waiting } from "../../parts.tsx"
import { go, hrefOf } from "../../route.ts"
import { Section, SiteList, useSome } from "../lists.tsx"
import { useRoving } from "../roving.ts"
import { looseSite } from "../sites.ts"
import { Place, useRestoredScroll } from "../visit.ts"
import type { Cycles } from "./cycles.ts"
import { dependencyLink, isFile, nameWithin, openLink } from "./names.ts"

const FEW = 10

interface Props {
  readonly map: ModuleMap
  readonly cycles: Cycles
}

export const Details = (props: Props) => {
  const { from, module, to } = useContext(Place).route
  if (from !== undefined && to !== undefined) {
    return <OfDependency key={`${from} ${to}`} {...props} from={from} to={to} />
  }
  if (module !== undefined) return <OfModule key={module} {...props} path={module} />
  return props.map.dependencies.length > 0 ? <OfAll {...props} /> : null
}

const Panel = ({ children, isReady = true, title }: {
  /** Only a panel for something chosen has one, and can be closed. */
  readonly title?: string
  readonly isReady?: boolean
  readonly children: ComponentChildren
}) => {
  const { folder } = useContext(Place).route
  const scroller = useRef<HTMLElement>(null)
  useRestoredScroll(scroller, "details", { isReady })
  // The link that led here may have been in the panel before this one.
  useLayoutEffect(() => {
    if (title !== undefined && document.activeElement === document.body) focus(scroller.current)
  }, [])
  return (
    <section
      class={title === undefined ? "details" : "details chosen"}
      aria-label="Dependencies"
      ref={scroller}
      tabIndex={-1}
    >
      {title !== undefined && (
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={() => go({ view: "graph", folder })} />
        </header>
      )}
      {children}
    </section>
  )
}

const Dependencies = ({ cycles, items, map, nameOf, title }: Props & {
  readonly title: string
  readonly items: ReadonlyArray<Dependency>
  readonly nameOf?: (dependency: Dependency) => string
}) => {
  const { route } = useContext(Place)
  const { more, some } = useSome(title, items, FEW)
  const list = useRoving(title)
  const both = ({ from, to }: Dependency) => `${nameWithin(map.path, from)} → ${nameWithin(map.path, to)}`
  return items.length === 0 ? null : (
    <Section
      name={title}
      summary={
        <>
          <span class="what">{title}</span> {count(items.length)}
        </>
      }
    >
      <ul class="dependencies" ref={list}>
        {some.map((each) => (
          <li key={`${each.from} ${each.to}`}>
            <a href={dependencyLink(route, each)}>
              <span class="name">{(nameOf ?? both)(each)}</span>
              {nameOf && cycles.closing.has(each) && <span class="tag likely">cycle</span>}
              {!isFile(each.from) && <span class="remark">{plural(each.weight, "file")}</span>}
            </a>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  )
}

const OfAll = (props: Props) => {
  const { cycles: { closing, groups }, map } = props
  return (
    <Panel>
      <p class="hint">
        Choose a module or a line to see what makes it. {groups.length === 0
          ? "There is no cycle here."
          : `${plural(groups.flat().length, "module")} depend on one another in a circle, and are marked ↻.`}
      </p>
      <Dependencies {...props} title="Dependencies" items={map.dependencies} />
      <Dependencies {...props} title="Those that close a cycle" items={[...closing]} />
    </Panel>
  )
}

const OfModule = ({ path, ...props }: Props & { readonly path: string }) => {
  const { dependencies, modules, outside, path: folder } = props.map
  const module = modules.find((each) => each.path === path)
  const list = (title: string, all: ReadonlyArray<Dependency>, own: "from" | "to", within: string) => (
    <Dependencies
      {...props}
      title={title}
      items={all.filter((each) => each[own] === path)}
      nameOf={(each) => nameWithin(within, own === "from" ? each.to : each.from)}
    />
  )
  return (
    <Panel title={nameWithin(folder, path)}>
      {module
        ? (
          <p class="size">
            <span class="muted">
              {!isFile(path) && `${plural(module.files, "file")}, `}
              {plural(module.lines, "line")}
            </span>
            <a class="button" href={openLink(path)}>{isFile(path) ? "Open the file" : "Open the folder"}</a>
          </p>
        )
        : <p class="none">This module is no longer in the picture.</p>}
      {list("Uses", dependencies, "from", folder)}
      {list("Used by", dependencies, "to", folder)}
      {list("Uses, outside this folder", outside, "from", "")}
      {list("Used by, outside this folder", outside, "to", "")}
    </Panel>
  )
}

const OfDependency = ({ from, map, to }: Props & { readonly from: string; readonly to: string }) => {
  const { error, isLoading, value } = useFromFiles((signal) => api.dependency(from, to, signal), [])
  const listed = new Set(value?.items.map(({ file }) => file)).size
  const [user, used] = [nameWithin(map.path, from), nameWithin(map.path, to)]
  return (
    <Panel title={`${user} → ${used}`} isReady={!isLoading}>
      <Problem message={error} />
      {isLoading && <Waiting>Reading the imports</Waiting>}
      {value && (
        <>
          <p class="hint" role="status">
            {value.files === 0
              ? `Nothing in ${user} uses ${used} any more.`
              : `Used by ${plural(value.files, "file")}.`}
            {value.files > listed && ` The first ${count(listed)} are listed.`}
          </p>
          <SiteList
            name="imports"
            items={value.items}
            hrefOf={(site) => hrefOf({ view: "graph", symbol: site.file, tab: "symbols", ...looseSite(site) })}
          />
        </>
      )}
    </Panel>
  )
}
