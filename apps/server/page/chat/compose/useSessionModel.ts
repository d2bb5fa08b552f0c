import { api, type Project } from "../../api.ts"
import { isFleet } from "../../fleet/isFleet.ts"
import { useLoad } from "../../hooks.ts"
import { inWords, isRefusal } from "../../refusals.ts"

/** The model that will answer next, with its window, or why there is none that can. */
export const useSessionModel = (project: Project | undefined, chosen: string | undefined) => {
  const name = chosen ?? project?.model ?? undefined
  const isOwn = name === (project?.model ?? undefined)
  const { value } = useLoad(async (signal) => {
    // In a fleet, to ask would wake a worker.
    if (name === undefined || isOwn || isFleet) return undefined
    try {
      return { ...await api.model(name, signal), lack: undefined }
    } catch (failure) {
      if (!isRefusal(failure, "no_model", "invalid")) throw failure
      return { id: name, contextWindow: undefined, lack: failure.message }
    }
  }, [name, isOwn])
  if (isOwn) {
    const lack = project?.noModel && inWords("no_model", project.noModel)
    return { name, contextWindow: project?.contextWindow, lack }
  }
  const found = value?.id === name ? value : undefined
  return { name, contextWindow: found?.contextWindow, lack: found?.lack }
}
