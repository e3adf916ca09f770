import { HexFolk } from "./element/hex-folk";

customElements.define("hex-folk", HexFolk);
