// Its own types declare it under the name that it had before it was forked.
declare module "@mixmark-io/domino" {
  const domino: { createDocument(html: string, force: boolean): Document; impl: { HTMLElement: typeof HTMLElement } }
  export default domino
}
