import type { Sweeper, SweepPlan, SweepRow } from "../../wasm/world/types";
import { canStartWorker } from "../element/addresses";
import { type Loan, lend } from "../element/instance";
import { worked } from "../element/job";
import { Fuse } from "../element/trap";
import { nextTurn } from "../element/turn";
import type { World } from "../element/world";
import { whole } from "../panels/numbers";
import { rigFor } from "./sweeper";
import workerAddress from "./worker?worker&url";

const MOST_RUNS = 10_000;
const MOST_WORKERS = 7;

/** Milliseconds of work between chances for the page to draw. */
const SLICE = 8;

/** Plays one run. With no row, it has given up. */
type Lane = (index: number) => Promise<SweepRow | undefined>;

/** A sweep in the page. Workers play its runs if they can be had, and the page plays any that are left. */
export class Study {
  /** By their numbers, with holes for those not yet played. */
  readonly rows: SweepRow[] = [];
  runs = 0;
  done = 0;
  running = true;
  private header = "";
  private own: Sweeper | undefined;
  private waiting: number[] = [];
  private readonly stopping = new AbortController();

  constructor(
    private readonly world: World,
    readonly plan: SweepPlan,
  ) {}

  /** The share that is done, counting the page's own run under way. */
  get progress(): number {
    const partly = (this.own?.step() ?? 0) / Math.max(1, Number(this.plan.end));
    return (this.done + partly) / Math.max(1, this.runs);
  }

  get csv(): string {
    return this.header + this.rows.map(({ line }) => line).join("");
  }

  cancel(): void {
    this.stopping.abort();
  }

  /** Kept when every run has been played, or it has been cancelled. */
  async play(): Promise<void> {
    try {
      const sweeper = await this.prepare();
      await Promise.all(this.workers(await lend()).map((lane) => this.drain(lane)));
      await this.drain((index) => this.playHere(sweeper, index));
    } catch (error) {
      if (error !== this.stopping.signal.reason) throw error;
    } finally {
      this.cancel();
      [this.running, this.own] = [false, undefined];
    }
  }

  private get wanted(): boolean {
    return this.world.alive && !this.stopping.signal.aborted;
  }

  private async prepare(): Promise<Sweeper> {
    const { sweeper, check } = await rigFor(this.plan, (job, instance) =>
      worked(job, new Fuse(instance, () => undefined), this.stopping.signal),
    );
    const runs = sweeper.runs();
    if (runs > MOST_RUNS) {
      throw new Error(
        `That is ${whole(runs)} runs, and the page takes ${whole(MOST_RUNS)}. \`hexfolk sweep\` takes more.`,
      );
    }
    for (const first of sweeper.firsts().slice(1)) {
      await nextTurn();
      if (this.wanted) await check(first);
    }
    [this.own, this.runs, this.header] = [sweeper, runs, sweeper.header()];
    this.waiting = Array.from({ length: runs }, (_, index) => runs - 1 - index);
    return sweeper;
  }

  private async drain(lane: Lane): Promise<void> {
    while (this.wanted) {
      const index = this.waiting.pop();
      if (index === undefined) return;
      const row = await lane(index);
      if (!row) return void this.waiting.push(index);
      this.rows[index] = row;
      this.done++;
    }
  }

  private async playHere(sweeper: Sweeper, index: number): Promise<SweepRow | undefined> {
    let row: SweepRow | undefined;
    while (!row && this.wanted) {
      row = sweeper.play(index, SLICE);
      await nextTurn();
    }
    return row;
  }

  private workers(loan: Loan): Lane[] {
    if (!canStartWorker(workerAddress)) return [];
    const length = Math.min(navigator.hardwareConcurrency, this.runs, MOST_WORKERS);
    return Array.from({ length: this.wanted ? length : 0 }, () => {
      const worker = new Worker(workerAddress, { type: "module" });
      const ended = new Promise<undefined>((resolve) => {
        worker.onerror = () => resolve(undefined);
        this.stopping.signal.addEventListener("abort", () => resolve(undefined));
      });
      ended.then(() => worker.terminate());
      const unsent = [...loan];
      return (index) => {
        const answer = new Promise<SweepRow | undefined>((resolve) => {
          worker.onmessage = ({ data }) => resolve(data);
        });
        worker.postMessage([this.plan, index, unsent.splice(0)]);
        return Promise.race([answer, ended]);
      };
    });
  }
}
