/** Everything of highlight.js that is loaded, so that the bundle keeps it in one chunk. */
import hljs from "highlight.js/lib/common"
import dockerfile from "highlight.js/lib/languages/dockerfile"

hljs.registerLanguage("dockerfile", dockerfile)

export { hljs }
