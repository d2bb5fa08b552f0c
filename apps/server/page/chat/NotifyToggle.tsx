import { useEffect, useState } from "preact/hooks"
import { canNotify, isNotifying, setNotifying } from "./notices.ts"

export const NotifyToggle = () => {
  const [{ isBlocked, isOn }, setState] = useState({ isOn: isNotifying(), isBlocked: false })
  const choose = async (isWanted: boolean) => {
    setState({ isOn: isWanted, isBlocked: false })
    await setNotifying(isWanted)
    setState({ isOn: isNotifying(), isBlocked: isWanted && !isNotifying() })
  }
  // Another tab may change it.
  useEffect(() => {
    const follow = () => setState({ isOn: isNotifying(), isBlocked: false })
    addEventListener("storage", follow)
    return () => removeEventListener("storage", follow)
  }, [])

  if (!canNotify) return null
  return (
    <div class="notify">
      <label class="toggle" title="When a session waits for you or its run ends, and this page is out of sight">
        <input type="checkbox" checked={isOn} onChange={(event) => void choose(event.currentTarget.checked)} />
        Notify me
      </label>
      {isBlocked && <p class="hint" role="status">Allow notifications for this site in the browser first.</p>}
    </div>
  )
}
