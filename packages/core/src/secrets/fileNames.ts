/** Which files hold secrets, as far as their names tell. */
import { posix } from "node:path"

const anyOf = (...patterns: ReadonlyArray<RegExp>) =>
  new RegExp(`(^|/)(${patterns.map(({ source }) => source).join("|")})$`, "i")

const SECRET = anyOf(
  /\.env([._-][^/]+)?|[^/]+\.env|\.envrc(\.[^/]+)?|\.dev\.vars(\.[^/]+)?|\.secrets?/,
  /id_(rsa|dsa|ecdsa|ed25519)([_-][^./]*)?/,
  /[^/]+\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|tfstate|tfvars(\.json)?|kubeconfig)/,
  /[._]netrc|\.(pgpass|pypirc|git-credentials|htpasswd|dockercfg|dockerconfigjson|s3cfg|my\.cnf|terraformrc)/,
  /\.vault[-_](token|pass(word)?(\.txt)?)|kubeconfig(\.ya?ml)?/,
  /([^/]*[._-])?(secrets|credentials)(\.[\w-]+)?\.(json|ya?ml|toml|ini|properties|cfg|conf|csv|txt)/,
  /(client_secret|service[-_]?account|[^/]*-adminsdk-)[^/]*\.json/,
  /\.(aws|gem|cargo)\/credentials|\.kube\/config|\.docker\/config\.json|secrets\/[^/]+\.txt/,
  /\.(ssh|gnupg|secrets|envs)\/.+/
)

/** Programs read their ordinary settings from these, and most hold nothing else. */
const SUSPECT = anyOf(
  /\.(npmrc|yarnrc(\.yml)?|flaskenv|sentryclirc|boto)|bunfig\.toml|pip\.(conf|ini)|nuget\.config|\.bundle\/config/,
  /(gradle|local|key|keystore|signing|sentry)\.properties|settings\.xml|local\.settings\.json|\.mcp\.json/,
  /(auth|tokens?|creds|sa|cypress\.env|[^/]*\.private\.env)\.json|secret\.(json|ya?ml|toml)|credentials|rclone\.conf/,
  // Google names a service account's key after its project.
  /([^/]*[._-])?(key|keyfile|[0-9a-f]{12})\.json/
)

const TEMPLATE = /(^|[._-])(example|sample|template|tmpl|dist|defaults|schema)([._-]|$)|\.(pub|d\.ts)$/i
/** There, `credentials.json` holds the words of a login page, and `secrets.yaml` is a chart's template. */
const WORDING = /(^|\/)(locales?|i18n|l10n|lang|translations|messages|templates)\/.*\.(json|ya?ml)$/i
const BACKUP = /(~|#|[._-](bak|backup|old|orig|save|sw[op]|tmp|\d+)| copy( \d+)?| \(\d+\)){1,3}$/i

/** A `suspect` file is secret only if it holds a credential. A backup is what its original is. */
export const secrecyByName = (path: string): "secret" | "suspect" | undefined => {
  const original = path.replace(BACKUP, "").replace(/(^|\/)#/, "$1")
  const fits = (pattern: RegExp) => pattern.test(path) || (original !== path && pattern.test(original))
  const isSecret = fits(SECRET)
  if (!isSecret && !fits(SUSPECT)) return undefined
  if (TEMPLATE.test(posix.basename(original)) || WORDING.test(original)) return undefined
  return isSecret ? "secret" : "suspect"
}
