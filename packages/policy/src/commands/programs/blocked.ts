/** What no profile runs. Each rule must be sure, since nobody can approve what it refuses. */
import { posix } from "node:path"
import { after, type Argument, HOLE } from "../Argument.ts"
import { parseOptions } from "./options.ts"

/** Gives the paths that an argument may stand for, following any `cd` before it. */
export type Locate = (argument: Argument) => ReadonlyArray<string>

/** Joins paths by their names alone. A home folder becomes /home/~, so that `~/..` is understood. */
export const joinPaths = (paths: ReadonlyArray<string>): string =>
  paths.reduce((folder, path) => {
    const whole = path.replace(/^~[a-z_][\w-]*(?=\/|$)|^~(?=\/|$)/, "/home/~")
    return /^[/\0]/.test(whole) ? posix.normalize(whole) : posix.join(folder, whole)
  }, ".")

const VITAL = /^\/(root|(home|Users)(\/[^/*?[\0]+)?)?\/?$/
const DISK =
  /^\/dev\/((s|h|v|xv)d[a-z*?[]|nvme|mmcblk|r?disk|loop\d|md[\d/]|dm-|mapper\/|nbd|sr\d|mtd|dasd|zd\d|ada\d|da\d|root$|k?mem$|port$)/
const STREAM = /^\/dev\/(null|zero|stdin|stdout|stderr|tty|u?random|fd\/\d+)$/

export const isStream = (path: string): boolean => STREAM.test(path)
export const isDisk = (argument: Argument, locate: Locate): boolean => locate(argument).some((path) => DISK.test(path))

/** The root, a home folder or, with `orContents`, everything in one. */
export const isVital = (argument: Argument, locate: Locate, orContents: boolean): boolean =>
  argument.text !== "" &&
  locate(argument).some((path) =>
    path.length < 300 && VITAL.test(orContents && argument.glob ? path.replace(/(\/\*+)+\/?$/, "/") : path)
  )

export const REMOVES_ALL = "it removes the root or a home folder"
export const WRITES_DISK = "it writes to a device"

/** Why the program is refused, if it is. */
export const whyBlocked = (name: string, args: ReadonlyArray<Argument>, locate: Locate): string | undefined => {
  const onDisk = (
    targets: ReadonlyArray<Argument>
  ) => (targets.some((it) => isDisk(it, locate)) ? WRITES_DISK : undefined)
  if (/^(mkfs(\.\w+)?|mke2fs|mkdosfs|mkntfs|newfs(_\w+)?)$/.test(name)) {
    return args.length === 1 && /^(--help|--version|-V)$/.test(args[0]?.text ?? "")
      ? undefined
      : `${name} formats a disk`
  }
  const options = parseOptions(args)
  const { operands } = options
  switch (name) {
    case "rm":
    case "rmdir":
    case "rimraf": {
      const isRecursive = name === "rimraf" || options.find("-r -R --recursive") !== undefined
      return operands.some((it) => isVital(it, locate, isRecursive)) ? REMOVES_ALL : undefined
    }
    case "dd":
      return onDisk(args.filter(({ text }) => text.startsWith("of=")).map((it) => after(it, 3)))
    case "tee":
    case "shred":
    case "truncate":
    case "blkdiscard":
    case "mkswap":
      return onDisk(operands)
    case "wipefs":
      return options.find("-a -o --all --offset") && !options.find("-n --no-act") ? onDisk(operands) : undefined
    case "cp":
    case "mv":
    case "install":
      return onDisk(operands.slice(-1))
    case "curl":
    case "wget":
      return onDisk(parseOptions(args, "-o -O --output --output-document").values("-o -O --output --output-document"))
    case "chmod":
      return opensToAll(operands[0]?.text ?? "") ? "chmod 777 lets every user change and run the file" : undefined
    case "chown":
      return /^(root|\+?0+)([:.]|$)/.test(operands[0]?.text ?? "") && !options.find("--reference")
        ? "chown root gives a file to the superuser"
        : undefined
  }
  return undefined
}

const opensToAll = (mode: string) => {
  if (/^[=+]?0*[0-7]?777$/.test(mode)) return true
  const granted = new Set<string>()
  for (const clause of mode.includes(HOLE) ? [] : mode.split(",")) {
    const [, who = "", operator, rights = ""] = /^([ugoa]+)([-+=])([rwxXst]*)$/.exec(clause) ?? []
    for (const user of who.replaceAll("a", "ugo")) {
      for (const right of "rwx") {
        if (rights.includes(right) && operator !== "-") granted.add(user + right)
        else if (rights.includes(right) || operator === "=") granted.delete(user + right)
      }
    }
  }
  return granted.size === 9
}
