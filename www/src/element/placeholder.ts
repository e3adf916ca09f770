import { html, nothing, type TemplateResult } from "lit";
import { logo } from "../style/logo";

interface Still {
  poster: string | null;
  alt: string | null;
}

/** What the element shows while it has no world: its poster, and the cause if none is coming. */
export function placeholder(
  { poster, alt }: Still,
  failure: Error | undefined,
  restart: () => void,
): TemplateResult {
  const still = poster ? html`<img class="poster" src=${poster} alt=${alt ?? ""}>` : nothing;
  if (!failure) {
    return poster
      ? html`${still}`
      : html`<p class="waiting">${logo} ${alt ?? "Loading Hexfolk"}</p>`;
  }
  return html`${still}
    <div class="card failure">
      <h2 class="name">${logo} Hexfolk cannot show this world</h2>
      <p class="cause" role="alert" tabindex="0">${failure.message}</p>
      <button class="solid" @click=${restart}>Open the default world</button>
    </div>`;
}

/** What lies over a world that plays on, though its controls could not be fetched. */
export function withoutControls(failure: Error, retry: () => void): TemplateResult {
  return html`<div class="card failure">
    <h2 class="name">${logo} Hexfolk cannot show its controls</h2>
    <p class="cause" role="alert" tabindex="0">${failure.message}</p>
    <button class="solid" @click=${retry}>Try again</button>
  </div>`;
}
