export interface Toast {
  /** `past` offers the way back to the old future, and `offer` a run that the browser has kept.
   * `return` tells what a visit carried back, and `stopped` why the run has halted. */
  kind: "error" | "warning" | "past" | "offer" | "return" | "stopped";
  message: string;
  action?: { label: string; run(): void };
}

/** More warnings than anyone would read through; the earliest are the ones that explain the rest. */
const MOST_WARNINGS = 8;

/** What is waiting to be said. One toast shows at a time, and a warning stays until dismissed. */
export class Toasts {
  private queue: Toast[] = [];

  constructor(private readonly onChange: () => void) {}

  get current(): Toast | undefined {
    return this.queue[0];
  }

  add(toast: Toast): void {
    if (toast.kind !== "warning") {
      this.queue = [toast, ...this.queue.filter(({ kind }) => kind !== toast.kind)];
    } else if (this.queue.length < MOST_WARNINGS) {
      this.queue = [...this.queue.filter(({ message }) => message !== toast.message), toast];
    }
    this.onChange();
  }

  dismiss(matches: (toast: Toast) => boolean): void {
    this.queue = this.queue.filter((toast) => !matches(toast));
    this.onChange();
  }
}
