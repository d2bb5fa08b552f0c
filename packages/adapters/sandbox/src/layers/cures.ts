/** What the user can do about a layer whose trial run failed, by what its program said. */

const APPARMOR = "AppArmor keeps bwrap from using namespaces, as it does on Ubuntu 24.04. To allow it, run " +
  "`sudo apt install apparmor-profiles && " +
  "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && " +
  "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`"

const IN_CONTAINER = "start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined " +
  "--security-opt systempaths=unconfined"

/** The first that matches holds. */
const CURES: ReadonlyArray<readonly [said: RegExp, cure: string]> = [
  [/bwrap: (loopback: Failed RTM_\w+: Operation not permitted|setting up [ug]id map: Permission denied)/, APPARMOR],
  [
    /bwrap: .*(max_\S+_namespaces|namespace failed: No space left)/,
    "The system allows no more namespaces. Run `sudo sysctl -w user.max_user_namespaces=15000`"
  ],
  [
    /bwrap: .*(does not support user namespaces|namespace failed: (Invalid argument|Function not implemented))/,
    "This kernel has no user namespaces. Under WSL 1, move to WSL 2 with `wsl --set-version DISTRIBUTION 2`"
  ],
  [
    /bwrap: (No permissions to creat|Creating new namespace failed: (Operation not permitted|Permission denied))/,
    `User namespaces are switched off. Run \`sudo sysctl -w kernel.unprivileged_userns_clone=1\`. In a container, ${IN_CONTAINER}`
  ],
  [
    /bwrap: (Can't mount (proc|devpts)|Failed to make \/ slave|pivot_root|loopback:|setting up [ug]id map)/,
    `This seems to be a container that allows no sandbox within it. To mend that, ${IN_CONTAINER}`
  ],
  [/bwrap: Unknown option/, "This bwrap is too old. Install a later bubblewrap package"],
  [
    /sandbox_apply: Operation not permitted/,
    "Mortise itself runs in a sandbox, and macOS allows none within another. Start it from a plain terminal"
  ],
  [/permission denied while trying to connect to the docker/i, "Add your user to the docker group, or use podman"],
  [
    /Cannot connect to (the Docker daemon|Podman)|failed to connect to the docker API/i,
    "Start Docker, or run `podman machine start`"
  ],
  [/No such image|image not known/i, "Pull the image of sandbox.image first, since Mortise never does"],
  [/bash.*(executable file not found|not found in \$PATH)/, "Set sandbox.image to one that has bash"],
  [
    /bind source path does not exist|mounts denied|statfs .*no such file/i,
    "The engine runs in a virtual machine. Share the project, /tmp and MORTISE_HOME with it"
  ]
]

export const cureFor = (said: string): string | undefined => CURES.find(([pattern]) => pattern.test(said))?.[1]
