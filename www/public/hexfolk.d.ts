// The types of `<hex-folk>`. Importing the package defines the element.

export interface Status {
  step: number;
  /** Equal to what the command line prints for the same moment. */
  hash: string;
  playing: boolean;
}

/** A link, or the bytes of a save, a link file or a scenario file. */
export type Source = string | Blob | ArrayBuffer | ArrayBufferView;

/** The `detail` of each event. */
export interface Details {
  ready: null;
  play: object;
  pause: object;
  seeking: object;
  seeked: { step: number };
  stopped: { name?: string; step: number; subject?: string; message: string };
  select: { subject?: string };
  scale: { scale: "village" | "world" };
  change: object;
  warning: { message: string; name?: string; step?: number };
  error: { message: string };
}

/** The attributes, each of which is also a property, and the script interface. */
export interface HexFolkInterface {
  link: string | null;
  src: string | null;
  scenario: string | null;
  seed: string | null;
  step: string | null;
  set: string | null;
  select: string | null;
  overlay: string | null;
  show: string | null;
  until: string | null;
  loop: boolean;
  autoplay: boolean;
  speed: string | null;
  controls: string | null;
  dials: string | null;
  theme: string | null;
  poster: string | null;
  alt: string | null;
  standalone: boolean;

  /** Kept once the opening step is reached. */
  readonly ready: Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  seek(step: number): Promise<void>;
  /** Applies a command, such as `{ type: "set", path: "village.noise", value: 0 }`. */
  send(command: object | string): Promise<void>;
  /** Does what some parts of a link say, such as `step=3600&select=person:3`. */
  steer(parts: string): Promise<void>;
  evaluate(formula: string): Promise<number>;
  status(): Promise<Status>;
  /**
   * A link to this moment. It opens paused unless `play` is set. With `quick`, a large run's may have
   * no hash, which takes a few frames. Rejects if the run is too large for a link.
   */
  share(options?: { play?: boolean; quick?: boolean }): Promise<string>;
  save(): Promise<Uint8Array>;
  load(source: Source): Promise<void>;
}

interface Listening {
  addEventListener<Type extends keyof Details>(
    type: Type,
    listener: (event: CustomEvent<Details[Type]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

export type HexFolkElement = HexFolkInterface & Listening & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "hex-folk": HexFolkElement;
  }
}
