const PATHS = {
  back: "M10 3 5 8l5 5",
  forward: "m6 3 5 5-5 5",
  down: "M8 3v10M4 9l4 4 4-4",
  send: "M8 13V3M4 7l4-4 4 4",
  stop: "M4.5 4.5h7v7h-7z",
  plus: "M8 3v10M3 8h10",
  close: "m4 4 8 8m0-8-8 8",
  check: "m3 8.5 3.5 3.5L13 4.5",
  dash: "M4 8h8",
  circle: "M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3z",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 7.8L14 14",
  menu: "M2.5 4h11m-11 4h11m-11 4h11",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
  reload: "M13 8a5 5 0 1 1-1.6-3.7L13 6m0-3.5V6H9.5",
  outside: "M7 3.5H3.5v9h9V9m-3-6.5h4v4m0-4L8 8",
  terminal: "M2 3h12v10H2zm3 3 2 2-2 2m4 0h2",
  window: "M2 3h12v10H2zm0 3h12",
  warning: "M8 2 1.5 13.5h13zm0 4.5v3m0 2v.1",
  agent: "M8 2l6 6-6 6-6-6z",
  fold: "M5 2.5l3 3 3-3m-6 11 3-3 3 3M2.5 8h11",
  thought: "M6 14h4M6 11.5C6 9.8 4 9 4 6a4 4 0 0 1 8 0c0 3-2 3.8-2 5.5z",
  image: "M2 3h12v10H2zm0 8 3.5-3.5L9 11l2-2 3 3m-3.5-6v.1",
  diff: "M3.5 1.5h9v13h-9zM8 4v4M6 6h4m-4 5h4",
  leave: "M6.5 2.5h-4v11h4M10.5 5l3 3-3 3m3-3H6",
  flag: "M4 14V2.5h8l-2 3 2 3H4",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zm0 0v12m0-8.5 2.8-2.8M8 9l4.7-4.7M8 12.5l6-5.7"
}

export type IconName = keyof typeof PATHS

export const Icon = ({ name }: { readonly name: IconName }) => (
  <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
)

export const IconButton = ({ icon, label, ...rest }: {
  readonly icon: IconName
  readonly label: string
  readonly onClick: () => void
  readonly disabled?: boolean
  readonly "aria-expanded"?: boolean
}) => (
  <button type="button" class={`quiet square button-${icon}`} aria-label={label} title={label} {...rest}>
    <Icon name={icon} />
  </button>
)

export const Spinner = () => <span class="spinner" aria-hidden="true" />
