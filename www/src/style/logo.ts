import { html, type TemplateResult } from "lit";

export const logo: TemplateResult = html`<svg width="28" height="28" aria-hidden="true">
  <path d="M14 1l11.5 6.5v13L14 27 2.5 20.5v-13z" fill="#6fae4f" />
  <path d="M9 13h10v7H9z" fill="#fff6e0" />
  <path d="M14 6.5l7.5 7h-15z" fill="#d9532c" />
  <path d="M12.5 15.5h3V20h-3z" fill="#7a4a2b" />
</svg>`;
