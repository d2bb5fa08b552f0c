/** Where a user's keys, tokens and privileged sockets usually lie. */
import { Paths } from "@mortise/core"
import * as Path from "node:path"
import type { Environment } from "../options.ts"
import { isFolder, namesIn, realPath } from "../paths.ts"

const list = (text: string) => text.trim().split(/,\s+/)

/** Files, and folders of few files, which masking reads to learn the values in them. */
const STORES: Places = {
  home: list(`
    .ssh, .gnupg, .aws, .azure, .oci, .kube, .docker, .1password, .password-store, .pki, .npmrc, .yarnrc.yml,
    .vault-token, .my.cnf, .s3cfg, .boto, .cargo/credentials, .cargo/credentials.toml, .gem/credentials,
    .m2/settings.xml, .m2/settings-security.xml, .local/share/uv/credentials,
    .terraform.d/credentials.tfrc.json, .pulumi/credentials.json, .cache/huggingface/token,
    .cache/git/credential, .git-credential-cache, .local/share/keyrings, .local/share/kwalletd, .claude, .claude.json,
    .codex, .gemini, .pi, .local/share/opencode`),
  config: list(`
    gh, hub, glab-cli, gcloud, doctl, op, rclone, sops, git/credentials, containers/auth.json, github-copilot,
    pypoetry/auth.toml, com.vercel.cli`),
  library: list("Preferences/pnpm/rc, Preferences/netlify")
}

/** Mostly other things than credentials, so these are only hidden. A Mac would ask its user before some are read. */
const APPLICATIONS: Places = {
  home: list(`
    .colima, .lima, .orbstack, .rd, .bash_history, .bash_sessions, .zsh_history, .zsh_sessions,
    .local/share/fish/fish_history, .mozilla, .thunderbird, .librewolf, .zen, snap/firefox, snap/chromium, snap/brave,
    snap/thunderbird, .var/app/org.mozilla.firefox, .var/app/com.google.Chrome, .var/app/org.chromium.Chromium,
    .var/app/com.brave.Browser`),
  config: list(`
    google-chrome, google-chrome-beta, google-chrome-unstable, Google/Chrome, Google/Chrome Beta, Google/Chrome Dev,
    Google/Chrome Canary, chromium, Chromium, BraveSoftware, microsoft-edge, Microsoft Edge, Arc, vivaldi, Vivaldi,
    opera, com.operasoftware.Opera, mozilla, Firefox, zen, librewolf, 1Password, Bitwarden, Slack, discord, Signal,
    Claude, Code/User/globalStorage/state.vscdb, Cursor/User/globalStorage/state.vscdb`),
  library: list(
    "Keychains, Cookies, HTTPStorages, Safari, Mail, Messages, Accounts, Thunderbird, Containers, Group Containers"
  )
}

/** Their tools would fail without them, or turn to a public registry. So commands get them, less any login. */
const SETTINGS: Places = {
  home: list(`
    .pip/pip.conf, .yarnrc, .bunfig.toml, .gemrc, .bundle/config, .condarc, .cargo/config, .cargo/config.toml,
    .gradle/gradle.properties, .nuget/NuGet/NuGet.Config`),
  config: list("pip/pip.conf, uv/uv.toml, pnpm/rc, pnpm/auth.ini, pnpm/config.yaml, go/env"),
  library: []
}
const SETTINGS_NAMED_BY = ["NPM_CONFIG_USERCONFIG", "npm_config_userconfig", "PIP_CONFIG_FILE", "UV_CONFIG_FILE"]

interface Places {
  readonly home: ReadonlyArray<string>
  /** In `~/.config`, and in its like on a Mac, `~/Library/Application Support`. */
  readonly config: ReadonlyArray<string>
  /** In a Mac's `~/Library`. */
  readonly library: ReadonlyArray<string>
}

const NAMED_BY = [
  "SSH_AUTH_SOCK",
  "GNUPGHOME",
  "KUBECONFIG",
  "AWS_SHARED_CREDENTIALS_FILE",
  "GOOGLE_APPLICATION_CREDENTIALS"
]

/** Not all of them exist. */
export const credentialStores = (home: string, env: Environment): Array<string> => [
  ...pathsOf(STORES, home, env),
  ...namesIn(home).filter(Paths.isSecret).map((name) => `${home}/${name}`),
  ...NAMED_BY.flatMap((name) => env[name]?.split(":") ?? []).filter((it) => Path.isAbsolute(it)),
  "/etc/shadow",
  "/etc/gshadow",
  "/etc/ssl/private"
]

/** All that is hidden from commands. */
export const credentialPaths = (home: string, env: Environment): Array<string> => [
  ...credentialStores(home, env),
  ...pathsOf(APPLICATIONS, home, env)
]

/** Not all of them exist. */
export const packageSettings = (home: string, env: Environment): Array<string> => [
  ...pathsOf(SETTINGS, home, env),
  ...SETTINGS_NAMED_BY.flatMap((name) => env[name] ?? []).filter((path) => Path.isAbsolute(path))
]

/** Those that exist, with links resolved. */
export const settingsWithLogins = (home: string, env: Environment): Array<string> => [
  ...new Set(packageSettings(home, env).flatMap((path) => realPath(path) ?? []))
]

const pathsOf = (places: Places, home: string, env: Environment) => {
  const under = (folder: string, names: ReadonlyArray<string>) =>
    isFolder(folder) ? names.map((name) => `${folder}/${name}`) : []
  return [
    ...under(home, places.home),
    ...under(env["XDG_CONFIG_HOME"] || `${home}/.config`, places.config),
    ...under(`${home}/Library/Application Support`, places.config),
    ...under(`${home}/Library`, places.library)
  ]
}
