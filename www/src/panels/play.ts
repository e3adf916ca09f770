import { html, type TemplateResult } from "lit";
import type { World } from "../element/world";
import { icon } from "../style/icons";

export function playButton({ player, controls: { playing } }: World): TemplateResult {
  return html`<button class="play" aria-label=${playing ? "Pause" : "Play"}
    @click=${() => player.setPlaying(!playing)}>${icon(playing ? "pause" : "play")}</button>`;
}
