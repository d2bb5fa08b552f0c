/** Where a user's keys, tokens and privileged sockets usually lie. */
import { Paths } from "@mortise/core"
import * as Path from "node:path"
import type { Environment } from "../options.ts"
import { namesIn } from "../paths.ts"

const IN_HOME = `
  .ssh .gnupg .aws .azure .oci .kube .docker .colima .lima .orbstack .rd .1password .password-store .pki
  .npmrc .yarnrc.yml .vault-token .my.cnf .s3cfg .boto .cargo/credentials .cargo/credentials.toml .gem/credentials
  .m2/settings.xml .terraform.d/credentials.tfrc.json .cache/huggingface/token .cache/git/credential
  .git-credential-cache .local/share/keyrings .local/share/kwalletd .mozilla .thunderbird
  .bash_history .zsh_history .claude .claude.json .codex .gemini .pi .local/share/opencode
  Library/Keychains Library/Cookies
`.trim().split(/\s+/)

const IN_CONFIG = `
  gh hub glab-cli gcloud doctl op rclone sops git/credentials containers/auth.json github-copilot google-chrome chromium
`.trim().split(/\s+/)

const NAMED_BY = [
  "SSH_AUTH_SOCK",
  "GNUPGHOME",
  "KUBECONFIG",
  "AWS_SHARED_CREDENTIALS_FILE",
  "GOOGLE_APPLICATION_CREDENTIALS"
]

/** Not all of them exist. */
export const credentialPaths = (home: string, env: Environment): Array<string> => {
  const secretFiles = namesIn(home).filter(Paths.isSecret)
  const config = env["XDG_CONFIG_HOME"] || Path.join(home, ".config")
  return [
    ...[...IN_HOME, ...secretFiles].map((name) => `${home}/${name}`),
    ...IN_CONFIG.map((name) => `${config}/${name}`),
    ...NAMED_BY.flatMap((name) => env[name]?.split(":") ?? []).filter((it) => Path.isAbsolute(it)),
    "/etc/shadow",
    "/etc/gshadow",
    "/etc/ssl/private"
  ]
}
