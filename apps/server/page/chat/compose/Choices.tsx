/** The model, the effort and the profile that the session's next step will have. */
import { EFFORT_HINTS, PROFILE_SUMMARIES } from "@mortise/core/display"
import type { Choices as Chosen, Project } from "../../api.ts"
import { isFleet } from "../../fleet/isFleet.ts"
import { count, tokens } from "../../format.ts"
import { Icon } from "../../Icon.tsx"
import { ChoiceMenu } from "./ChoiceMenu.tsx"
import { PROFILES } from "./commands.ts"

export const Choices = ({ chosen, contextWindow, isDisabled, isPicking, model, onChoose, onPick, project }: {
  readonly project: Project
  readonly chosen: Chosen
  readonly model: string | undefined
  readonly contextWindow: number | undefined
  readonly isDisabled: boolean
  readonly isPicking: boolean
  readonly onPick: () => void
  readonly onChoose: (choices: Chosen) => void
}) => {
  const { profile } = project
  return (
    <>
      <button
        type="button"
        class="model"
        title={contextWindow ? `Its window has ${count(contextWindow)} tokens` : undefined}
        aria-expanded={isPicking}
        disabled={isDisabled}
        onClick={onPick}
      >
        <span class="spoken">Model:</span>
        <span class="gist">{model ?? (isFleet ? "The workers' model" : "No model")}</span>
        {contextWindow !== undefined && <span>{tokens.format(contextWindow)}</span>}
        <Icon name="forward" />
      </button>
      <ChoiceMenu
        label="Effort"
        prefix="effort "
        hints={EFFORT_HINTS}
        value={chosen.effort ?? project.effort}
        isDisabled={isDisabled}
        onChoose={(effort) => onChoose({ effort })}
      />
      {profile === "standard" || profile === "auto"
        ? (
          <ChoiceMenu
            label="Profile"
            hints={PROFILES}
            value={chosen.profile ?? profile}
            isDisabled={isDisabled}
            onChoose={(next) => onChoose({ profile: next })}
          />
        )
        : (
          <span class={profile === "trusted" ? "warn" : ""} title={`Profile: ${PROFILE_SUMMARIES[profile]}`}>
            {profile}
          </span>
        )}
    </>
  )
}
