import { type Environment, openGit } from "./Git.ts"

/** Whether a checkout has changes or new files that a clone of it would lack. False if git cannot tell. */
export const hasUncommitted = (root: string, env: Environment): Promise<boolean> =>
  openGit(root, env)
    // A look inside a submodule would obey that repository's settings.
    .then((git) => git.run("status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty"))
    .then((listing) => listing !== "", () => false)
