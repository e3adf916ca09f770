import { css } from "lit";

/** The browser's own inputs, in Hexfolk's colours. No image is used, since a strict policy blocks `data:`. */
export const fields = css`
  input, select, textarea { color: inherit; font: inherit; }
  ::placeholder { color: var(--muted); opacity: 1; }
  textarea { resize: vertical; }

  .field {
    width: 100%;
    min-width: 0;
    min-height: 32px;
    padding: 6px 10px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--inset);
    text-overflow: ellipsis;
  }
  select.field {
    --stroke: transparent 38%, var(--muted) 42% 58%, transparent 62%;
    padding-right: 28px;
    background:
      linear-gradient(45deg, var(--stroke)) right 16px center / 5px 5px no-repeat,
      linear-gradient(-45deg, var(--stroke)) right 11px center / 5px 5px no-repeat,
      var(--inset);
    appearance: none;
    cursor: pointer;
  }
  ::file-selector-button {
    height: 32px;
    margin-right: 8px;
    padding: 0 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: none;
    color: inherit;
    font: inherit;
    font-weight: 600;
    cursor: pointer;
  }

  progress { height: 6px; border: 0; border-radius: 3px; background: var(--line); overflow: hidden; }
  progress[value] { appearance: none; }
  ::-webkit-progress-bar { background: none; }
  ::-webkit-progress-value { background: var(--data); }
  ::-moz-progress-bar { background: var(--data); }

  [type="checkbox"] { flex: none; width: 18px; height: 18px; cursor: pointer; }
  [type="range"] { cursor: pointer; }

  /* A theme of high contrast keeps the browser's own. */
  @media (forced-colors: active) { select.field { appearance: auto; } }
  @media (forced-colors: none) {
    [type="checkbox"] { border: 1.5px solid var(--losing); border-radius: 5px; appearance: none; }
    [type="checkbox"]:checked { border: 0; background: var(--data); }
    [type="checkbox"]:checked::before {
      content: "";
      display: block;
      width: 4px;
      height: 9px;
      margin: 2px 0 0 6px;
      border: solid var(--panel);
      border-width: 0 2px 2px 0;
      rotate: 45deg;
    }

    .slider { overflow: hidden; border-radius: 8px; background: none; appearance: none; }
    /* Only Firefox has a part for the filled track, so here the thumb's border reaches out as the track. */
    .slider::-webkit-slider-thumb {
      width: 16px;
      height: 16px;
      border-radius: 50%;
      border-image: linear-gradient(90deg, var(--data) 50%, var(--line) 0) 0 1 / 6px 600px / 0 600px;
      background: var(--data);
      appearance: none;
    }
    .slider::-moz-range-thumb { width: 16px; height: 16px; border: 0; border-radius: 50%; background: var(--data); }
    .slider::-moz-range-track { height: 4px; border-radius: 2px; background: var(--line); }
    .slider::-moz-range-progress { height: 4px; border-radius: 2px; background: var(--data); }
  }

  summary { list-style: none; cursor: pointer; }
  summary::-webkit-details-marker { display: none; }
  summary:not(.bare)::before {
    content: "";
    display: inline-block;
    width: 5px;
    height: 5px;
    margin: 0 9px 1.5px 1px;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
    transition: rotate 120ms;
  }
  [open] > summary:not(.bare)::before { rotate: 45deg; }

  @media (pointer: coarse) {
    .field { min-height: 44px; }
    /* Phones zoom the page in on a field with smaller text. */
    input, select, textarea:not([readonly]) { font-size: 16px !important; }
  }
`;
