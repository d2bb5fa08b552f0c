/** All that sessions see of a team's worker: the system's programs, and toolchains. Whoever prompts there does not own it. */
import { type Environment, orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"

const words = (text: string) => text.trim().split(/\s+/)

const SYSTEM = words(`
  /usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store /gnu/store /var/cache/fontconfig /var/lib/gems
  /etc/ssl/certs /etc/ssl/cert.pem /etc/ssl/openssl.cnf /etc/pki/ca-trust /etc/pki/java /etc/pki/tls/certs
  /etc/pki/tls/cert.pem /etc/pki/tls/openssl.cnf /etc/pki/tls/openssl.d /etc/ssl/ca-bundle.pem
  /System /Library /Applications`)

/** The rest of `/etc` has the settings of services, and so their passwords. */
const IN_ETC = new RegExp(`^(${
  words(String.raw`
    passwd group hosts (resolv|nsswitch|gai)\.conf services protocols mime\.types localtime timezone
    [\w-]+-release debian_version ld\.so\.(cache|conf|conf\.d) ld-musl-.* alternatives fonts terminfo ca-certificates
    crypto-policies gitconfig npmrc gemrc pip\.conf java.* maven python[\d.]* perl php.* mono dotnet R
    chromium.* firefox.* ImageMagick-\d+`)
    .join("|")
})$`)

/** Toolchains and downloads that no variable need lead to. */
const IN_HOME = words(`
  .gitconfig .config/git .cargo .rustup go .m2/repository .m2/wrapper .gradle/caches .gradle/wrapper .gradle/jdks .gem
  .local/lib .local/pipx .local/share/pipx .local/share/uv .local/share/gem .tool-versions .config/mise
  .cache/ms-playwright .cache/node/corepack .nuget/packages`)

/** By name, since other variables lead to secrets, as `PASSWORD_FILE` does. */
const TOOLCHAIN_VARIABLES = words(`
  LD_LIBRARY_PATH LIBRARY_PATH CPATH PKG_CONFIG_PATH SSL_CERT_DIR NODE_PATH COREPACK_HOME PLAYWRIGHT_BROWSERS_PATH
  PYTHONPATH PYENV_ROOT PIP_FIND_LINKS UV_PYTHON_INSTALL_DIR CONDA_PREFIX JAVA_HOME MAVEN_HOME GRADLE_HOME ANDROID_HOME
  GOROOT GOPATH GOMODCACHE CARGO_HOME RUSTUP_HOME GEM_HOME GEM_PATH DOTNET_ROOT`)

/** Many programs keep their files there, so a `bin` in one of them stands for itself alone. */
const COMMON = /^\/[^/]*$|^\/var\/(lib|tmp)$|\/\.(local|local\/share|config|cache)$/

export const userFolder = (env: Environment): string => realPath(Path.resolve(env["HOME"] || Os.homedir()))

export const entriesOf = (folder: string): Array<Fs.Dirent> =>
  orUndefined(() => Fs.readdirSync(folder, { withFileTypes: true })) ?? []

const realPath = (path: string) => orUndefined(() => Fs.realpathSync.native(path)) ?? path

const pathsIn = (value = "") => value.split(":").filter((path) => Path.isAbsolute(path))

const isSystems = (path: string) => /^\/(usr\/(?!local\/)|s?bin(\/|$)|(nix|gnu)\/store\/)/.test(path)

/** A folder of programs, and the installation that it is part of, if any. */
const withInstallation = (folder: string) => {
  const above = Path.dirname(folder)
  const isOfPython = ["pyvenv.cfg", "conda-meta"].some((mark) => Fs.existsSync(`${above}/${mark}`))
  const isPart = isOfPython || (/\/(s?bin|\.bin|shims|libexec)$/.test(folder) && !COMMON.test(above))
  return isPart ? [folder, above] : [folder]
}

/** The folders of programs that are not the distribution's, and the installation that each is part of. */
export const installations = (env: Environment): Array<string> => {
  const home = userFolder(env)
  const onPath = pathsIn(env["PATH"])
  const links = [...new Set(onPath.map(realPath))].flatMap((folder) =>
    entriesOf(folder).filter((entry) => entry.isSymbolicLink()).map(({ name }) => Path.join(folder, name))
  )
  const found = [
    ...onPath.flatMap((folder) => isSystems(realPath(folder)) ? [] : [folder, ...withInstallation(realPath(folder))]),
    ...[process.execPath, ...links].flatMap((program) => {
      const real = realPath(program)
      const isProgram = !isSystems(real) && orUndefined(() => Fs.statSync(real).isFile())
      return isProgram ? [program, ...withInstallation(Path.dirname(real))] : []
    })
  ]
  return [...new Set(found)].filter((path) => !Paths.isWithin(home, realPath(path)))
}

export const openPaths = (env: Environment, installed: ReadonlyArray<string>): Array<string> => {
  const home = userFolder(env)
  const named = TOOLCHAIN_VARIABLES.flatMap((name) => pathsIn(env[name]))
  return [
    ...SYSTEM,
    ...entriesOf("/etc").flatMap(({ name }) => IN_ETC.test(name) ? `/etc/${name}` : []),
    ...IN_HOME.map((name) => Path.resolve(env["HOME"] || home, name)),
    ...named.filter((path) => !Paths.isWithin(home, realPath(path))),
    ...installed
  ]
}
