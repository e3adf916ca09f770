import { html, type TemplateResult } from "lit";

/** Strokes on a 20 px grid. */
const OUTLINES = {
  inspect: "M4 3l13 5.2-5.6 2.2L9 16.5z",
  paint:
    "M16.5 3.5c-3 1-6.5 4.5-8 7l2 2c2.5-1.5 5.5-5.5 6-9zM8 11.5c-3 0-2.5 3.5-4.5 4.5 3 1 6.5 0 6.2-2.8",
  build: "M9.5 8.5l-6 6 2 2 6-6M7.5 6.5l3.5-3.5 6.5 6.5-3.5 3.5z",
  overlays: "M10 3l7.5 4L10 11 2.5 7zM2.5 10.3l7.5 4 7.5-4M2.5 13.6l7.5 4 7.5-4",
  stops: "M7 3h6l4 4v6l-4 4H7l-4-4V7zM8.3 7.5v5m3.4-5v5",
  place: "M3.5 9L10 3l6.5 6v8h-13zM10 9.5v5M7.5 12h5",
  charts: "M3.5 3.5v13h13M6.5 12.5l3-4 2.5 2 4-5",
  chronicle:
    "M10 5.5C8.5 4 5.5 3.8 3 4.2v11c2.5-.4 5.5-.2 7 1.3 1.5-1.5 4.5-1.7 7-1.3v-11c-2.5-.4-5.5-.2-7 1.3v11",
  branches: "M2.5 10H7c3 0 3-5 6-5h4m-2-2l2 2-2 2M7 10c3 0 3 5 6 5h4m-2-2l2 2-2 2",
  luck: "M10 10C5 10 3 8.5 3.5 6.5S6.5 5 6.5 3.5 10 2 10 10c0-5 1.5-7 3.5-6.5S15 6.5 16.5 6.5 18 10 10 10c5 0 7 1.5 6.5 3.5S13.5 15 13.5 16.5 10 18 10 10c0 5-1.5 7-3.5 6.5S5 13.5 3.5 13.5 2 10 10 10",
  save: "M10 3v9M6.5 9l3.5 3.2L13.5 9M4 13v4h12v-4",
  bin: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6l.7-10.5",
  swap: "M4 7h12m-3-3l3 3-3 3M16 13H4m3-3l-3 3 3 3",
  undo: "M7.5 4L4 7.5 7.5 11M4 7.5h8a4.2 4.2 0 010 8.5H8",
  redo: "M12.5 4L16 7.5 12.5 11M16 7.5H8A4.2 4.2 0 008 16h4",
  again: "M4 4v4h4M4.3 8A6.2 6.2 0 114 11.5",
  rules: "M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 104 0 2 2 0 10-4 0M6 14a2 2 0 104 0 2 2 0 10-4 0",
  formula: "M15 6V4H5l5.5 6L5 16h10v-2",
  performance: "M4.5 16a7.5 7.5 0 1111 0zM10 12l3-4.5",
  god: "M2 11.5s3-5 8-5 8 5 8 5-3 5-8 5-8-5-8-5zM8 11.5a2 2 0 104 0 2 2 0 10-4 0M10 2v2M4.5 3.5l1 1.7m10-1.7l-1 1.7",
  share: "M10 12V3M6.5 6L10 2.8 13.5 6M4 10.5V17h12v-6.5",
  dice: "M6 4h8a2 2 0 012 2v8a2 2 0 01-2 2H6a2 2 0 01-2-2V6a2 2 0 012-2zM7.3 7.3h.1M10 10h.1M12.7 12.7h.1",
  file: "M3 5h5l1.5 2H17v9H3z",
  gallery: "M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z",
  menu: "M3.5 5.5h13M3.5 10h13M3.5 14.5h13",
  close: "M5 5l10 10M15 5L5 15",
  down: "M6.5 8.5L10 12l3.5-3.5",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  follow: "M5 10a5 5 0 1010 0 5 5 0 10-10 0M10 2.5V5m0 10v2.5M2.5 10H5m10 0h2.5M10 10h.1",
  sun: "M6.8 10a3.2 3.2 0 106.4 0 3.2 3.2 0 10-6.4 0M10 2v1.5m0 13V18M2 10h1.5m13 0H18M4.3 4.3l1.1 1.1m9.2 9.2l1.1 1.1m0-11.4l-1.1 1.1m-9.2 9.2l-1.1 1.1",
  moon: "M16.5 12A7 7 0 018 3.5a7 7 0 108.5 8.5z",
  rain: "M6 12.5a3.2 3.2 0 01-.3-6.4 4.4 4.4 0 018.5.4 3 3 0 01-.2 6zM7 15l-.8 2.2m4.3-2.2l-.8 2.2M14 15l-.8 2.2",
  snow: "M10 2.5v15M3.5 6.3l13 7.4m0-7.4l-13 7.4M8 3.5l2 2 2-2M8 16.5l2-2 2 2",
  expand: "M12 4h4v4m0-4l-4.5 4.5M8 16H4v-4m0 4l4.5-4.5",
  past: "M4 4v4h4M4.3 8A6.2 6.2 0 114 11.5M10.3 7v3.3l2.2 1.4",
  visit: "M3.5 9L10 3l6.5 6v8h-13zM8 17v-5h4v5",
  globe: "M3 10a7 7 0 1014 0 7 7 0 10-14 0h14M10 3c-4 4-4 10 0 14 4-4 4-10 0-14",
  alert: "M10 3l7.5 13.5h-15zM10 8.5v3.3m0 2.4v.1",
};

const SOLIDS = {
  play: "M6.5 4l10 6-10 6z",
  pause: "M5.5 4.5H8v11H5.5zM12 4.5h2.5v11H12z",
  back: "M15 5.5L8 10l7 4.5zM5 5v10",
  forward: "M5 5.5l7 4.5-7 4.5zM15 5v10",
};

const PATHS = { ...OUTLINES, ...SOLIDS };

export type IconName = keyof typeof PATHS;

export function icon(name: IconName, size = 20): TemplateResult {
  return html`<svg width=${size} height=${size} viewBox="0 0 20 20" aria-hidden="true"
    fill=${name in SOLIDS ? "currentColor" : "none"} stroke="currentColor" stroke-width="1.6"
    stroke-linecap="round" stroke-linejoin="round"><path d=${PATHS[name]} /></svg>`;
}
