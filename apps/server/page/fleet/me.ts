import type { Me } from "@mortise/remote/team"
import { createContext } from "preact"
import { useContext } from "preact/hooks"

/** Who has signed in. One folder's server has no users. */
export const SignedIn = createContext<{ readonly me: Me; readonly refresh: () => void } | undefined>(undefined)

/** A viewer is shown no control that would be refused. */
export const useIsViewer = (): boolean => useContext(SignedIn)?.me.role === "viewer"
