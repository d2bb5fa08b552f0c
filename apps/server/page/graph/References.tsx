/** Every use of a symbol by its role, and apart from those the places that only have its name. */
import type { Reference, References as Found, UnsurePlace } from "@mortise/codegraph"
import { useContext, useMemo } from "preact/hooks"
import { count, groupBy, plural } from "../format.ts"
import { hrefOf } from "../route.ts"
import { Section, SiteList } from "./lists.tsx"
import { Pane } from "./Pane.tsx"
import { listedSite, NO_SITE, type Site, sitesOfReferences } from "./sites.ts"
import { Place } from "./visit.ts"

const ROLES: Readonly<Record<Reference["role"], string>> = {
  declaration: "Declarations",
  override: "Overrides and implementations",
  call: "Calls",
  write: "Writes",
  read: "Reads",
  type: "Uses as a type",
  import: "Imports and exports",
  doc: "Links in comments"
}

export const DOUBTS: Readonly<Record<UnsurePlace["reason"], string>> = {
  unresolved: "In code whose meaning could not be worked out",
  unread: "In code that could not be read",
  untyped: "On a value of unknown type",
  string: "In strings",
  text: "In templates, settings and other text",
  comment: "In comments"
}

export const References = ({ current, references }: {
  readonly references: Found | undefined
  readonly current: Omit<Site, "code"> | undefined
}) => {
  const { route } = useContext(Place)
  const inFile = useMemo(() => new Map<string, Array<Site>>(), [references])
  if (!references) {
    return (
      <Pane name="References">
        <p class="none">This symbol has no name in the code to search for.</p>
      </Pane>
    )
  }
  const { items, name, total, unsure } = references
  const linkOf = (site: Site) => {
    const among = inFile.get(site.file) ?? sitesOfReferences(references, site.file)
    inFile.set(site.file, among)
    return hrefOf({ ...route, ...NO_SITE, file: site.file, ...listedSite(site, among), nth: undefined })
  }
  const groups = (titles: Record<string, string>, found: Map<string, Array<Site>>, isCut: boolean) =>
    Object.entries(titles).map(([key, title]) => {
      const sites = found.get(key)
      return sites && (
        <Section
          key={key}
          name={key}
          summary={
            <>
              <span class="what">{title}</span> {count(sites.length)}
              {isCut && "+"}
            </>
          }
        >
          <SiteList name={key} items={sites} hrefOf={linkOf} current={current} />
        </Section>
      )
    })
  const cut = (shown: number, all: number) =>
    all > shown && <p class="warn">Only the first {count(shown)} are listed.</p>

  return (
    <Pane name="References">
      <h2>{plural(total, "reference")}</h2>
      {cut(items.length, total)}
      {groups(ROLES, groupBy(items, ({ role }) => role), total > items.length)}
      {unsure.total > 0 && (
        <section class="unsure" aria-label="Unsure">
          <h2>{count(unsure.total)} unsure</h2>
          <p class="hint">These have the name {name}, and may or may not mean this symbol.</p>
          {cut(unsure.items.length, unsure.total)}
          {groups(DOUBTS, groupBy(unsure.items, ({ reason }) => reason), unsure.total > unsure.items.length)}
        </section>
      )}
    </Pane>
  )
}
