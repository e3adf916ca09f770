import { noteScript } from "./element/addresses";
import { HexFolk } from "./element/hex-folk";
import { steerByClick } from "./element/steering";

// Every pasted snippet brings its own script tag, and they may name different copies.
if (!customElements.get("hex-folk")) {
  noteScript(import.meta.url);
  customElements.define("hex-folk", HexFolk);
  document.addEventListener("click", steerByClick);
}
