import { css, html, type TemplateResult } from "lit";
import type { Tool } from "../../wasm/world/types";
import type { World } from "../element/world";
import { pressed } from "../style/base";
import { sprite } from "./sprite";

export const choiceStyles = css`
  :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
  .choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(60px, 1fr)); gap: 6px; }
  .choices button { flex-direction: column; justify-content: start; gap: 4px; padding: 8px 2px; }
  .choices button { border-radius: 12px; background: var(--inset); font-size: 12px; line-height: 1.2; }
  .choices button[aria-pressed="true"] { ${pressed} font-weight: 600; }
`;

export function holds(world: World, tool: Tool): boolean {
  return JSON.stringify(tool) === JSON.stringify(world.controls.tool);
}

/** Puts a tool in the visitor's hand. By keyboard, the map then has the focus, for Enter to use it. */
export function takeUp(world: World, tool: Tool): (event: MouseEvent) => void {
  return ({ detail }) => {
    world.player.setTool(tool);
    if (detail === 0) world.focusMap();
  };
}

/** A tile that offers a tool. */
export function toolChoice(
  world: World,
  tool: Tool,
  picture: string,
  words: unknown,
): TemplateResult {
  return html`<button aria-pressed=${holds(world, tool)} @click=${takeUp(world, tool)}>
    ${sprite(world, picture, 36)}${words}</button>`;
}
