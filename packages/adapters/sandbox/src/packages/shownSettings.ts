/** Package managers keep their registries beside their tokens, in files that are hidden. Commands get copies without those. */
import { Credentials } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { Environment, SandboxOptions } from "../options.ts"
import { isFolder, isWithinAny, locate, readSmall, realPath } from "../paths.ts"
import { elementsOf, type UserFiles, valuesOf, withoutLogins } from "./userFiles.ts"

export interface Folders {
  /** The session's temporary folder, on the host and as a command sees it. */
  readonly temp: { readonly onHost: string; readonly inside: string }
  /** The project's own cache, as a command sees it. */
  readonly cache: string
}

/** Not `prefix`, `cache` and their like, which name folders that commands cannot write. */
const NPM_KEYS = new RegExp(
  "^[ \\t]*((@[\\w.-]+:)?registry|ca(\\[\\])?|cafile|strict-ssl|ignore-scripts|legacy-peer-deps|engine-strict|fund|audit|" +
    "save-(exact|prefix)|before|min(imum)?-release-age|omit-lockfile-registry-resolved|replace-registry-host|nodedir)[ \\t]*=.*",
  "gim"
)

const REGISTRY_VARIABLE =
  /^(npm_config_.*registry|YARN_.*REGISTRY.*|(PIP|UV)_.*INDEX.*|GOPROXY|CARGO_REGISTRIES_\w+_INDEX)$/i

/** Writes the copies, and gives the variables that lead to them. */
export const showSettings = (options: SandboxOptions, files: UserFiles, { cache, temp }: Folders): Environment => {
  const { env, root } = options
  const folder = Fs.mkdtempSync(`${temp.onHost}/.packages-`)
  const inside = `${temp.inside}/${Path.basename(folder)}`
  const write = (name: string, text: string) =>
    Fs.writeFileSync(`${folder}/${name}`, withoutLogins(text), { flag: "wx" })
  const shown = (options.readOnly ?? []).map((path) => locate(path, options))
  const isShown = (path: string) =>
    isWithinAny(path, shown) || (!isWithinAny(files.home, [root]) && isWithinAny(path, [root]))
  const variables: Record<string, string | undefined> = {}

  const npmrc = isShown(files.npmrc) ? undefined : files.read(files.npmrc).match(NPM_KEYS)
  if (npmrc) {
    write("npmrc", `${npmrc.join("\n")}\n`)
    Object.assign(variables, { npm_config_userconfig: `${inside}/npmrc`, NPM_CONFIG_USERCONFIG: undefined })
  }

  // A variable would overrule the project's own choice.
  const forYarn = /^npmRegistryServer:.*/m.exec(files.read(`${files.home}/.yarnrc.yml`))?.[0]
  if (
    forYarn && !env["YARN_NPM_REGISTRY_SERVER"] && !/^npmRegistryServer:/m.test(readSmall(`${root}/.yarnrc.yml`) ?? "")
  ) {
    variables["YARN_NPM_REGISTRY_SERVER"] = withoutLogins(valuesOf(forYarn, "npmRegistryServer").join())
  }

  const maven = `${files.home}/.m2`
  let forMaven = ""
  if (isShown(`${maven}/settings.xml`)) {
    if (!files.isOpen(`${maven}/repository`) && !/\s/.test(cache)) forMaven = `-Dmaven.repo.local=${cache}/maven`
  } else {
    Fs.mkdirSync(`${folder}/.m2`)
    write(".m2/settings.xml", mavenSettings(files, cache))
    forMaven = `-Duser.home=${inside}`
  }
  if (forMaven) variables["MAVEN_OPTS"] = [env["MAVEN_OPTS"], forMaven].filter(Boolean).join(" ")
  return variables
}

/** Without its registry, a package manager would take a private package's name to the public one. */
export const registriesWithoutLogins = (env: Environment, withheld: ReadonlyArray<string>): Environment =>
  Object.fromEntries(
    withheld.filter((name) => REGISTRY_VARIABLE.test(name)).flatMap((name) => {
      const value = withoutLogins(env[name] ?? "")
      return Credentials.isSecretVariable(name, value) ? [] : [[name, value]]
    })
  )

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")

/** The user's own repository comes first, so that what they have downloaded needs no network. */
const mavenSettings = ({ home, isOpen, read }: UserFiles, cache: string) => {
  const xml = read(`${home}/.m2/settings.xml`)
  const own = `${home}/.m2/repository`
  const copied = (name: string) => elementsOf(xml, name).map((element) => `<${name}>${element}</${name}>`).join("")
  const downloaded = (name: string) =>
    isFolder(own) && !isOpen(own)
      ? `<${name}><id>downloaded</id><url>file://${escaped(encodeURI(own))}</url>` +
        `<releases><checksumPolicy>ignore</checksumPolicy></releases></${name}>`
      : ""
  const listOf = (name: string) => downloaded(name) + copied(name)
  return `<settings>
<localRepository>${escaped(isOpen(own) ? own : `${cache}/maven`)}</localRepository>
<mirrors>${copied("mirror").replace(/(?<=<mirrorOf>)[^<]*/g, "$&,!downloaded")}</mirrors>
<profiles><profile><id>sandbox</id>
<repositories>${listOf("repository")}</repositories>
<pluginRepositories>${listOf("pluginRepository")}</pluginRepositories>
</profile></profiles>
<activeProfiles><activeProfile>sandbox</activeProfile></activeProfiles>
</settings>
`
}

const CERTIFICATE_VARIABLES =
  `NODE_EXTRA_CA_CERTS SSL_CERT_FILE REQUESTS_CA_BUNDLE CURL_CA_BUNDLE PIP_CERT GIT_SSL_CAINFO
  CARGO_HTTP_CAINFO YARN_HTTPS_CA_FILE_PATH BUNDLE_SSL_CA_CERT`.split(/\s+/)

/** The authorities that the user trusts. A name such as `~/corp.pem` looks secret, and the host's `/tmp` is not there. */
export const certificatesToShow = ({ env, openPaths }: SandboxOptions, files: UserFiles): Array<string> => {
  const pip = files.read(`${files.home}/.pip/pip.conf`, `${files.config}/pip/pip.conf`)
  const named = [
    ...CERTIFICATE_VARIABLES.map((name) => env[name]),
    files.npmVariable("cafile"),
    ...valuesOf(files.read(files.npmrc), "cafile"),
    ...valuesOf(pip, "cert")
  ]
  const paths = named.flatMap((path) => (path && Path.isAbsolute(path) && realPath(path)) || [])
  return [...new Set(paths)].filter((path) => {
    const isInSight = !openPaths || isWithinAny(path, openPaths)
    if ((isInSight && !isWithinAny(path, [files.home, "/tmp", "/run"])) || files.isOpen(path)) return false
    const labels = readSmall(path)?.match(/(?<=-----BEGIN )[^-]*/g) ?? []
    return labels.length > 0 && labels.every((label) => label.endsWith("CERTIFICATE"))
  })
}
