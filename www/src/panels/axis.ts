import type { Figures } from "../../wasm/world/types";
import { whole } from "./numbers";

/** How a scale's timeline is divided. */
export interface Axis {
  /** The steps that the timeline grows by: a day, or a hundred turns. */
  stretch: number;
  /** The steps that an arrow key moves by. */
  nudge: number;
  /** The mark that begins a stretch. */
  label(index: number): { step: number; text: string };
}

const TURNS = 100;

export function axisOf({ village, world }: Figures): Axis {
  if (village) {
    const { ticksPerDay, startHour } = village;
    return {
      stretch: ticksPerDay,
      nudge: Math.ceil(ticksPerDay / 24),
      label: (day) => ({
        step: Math.max(0, day - startHour / 24) * ticksPerDay,
        text: `Day ${day + 1}`,
      }),
    };
  }
  const label = (index: number): { step: number; text: string } => {
    const year = (world?.startYear ?? 0) + index * TURNS * (world?.yearsPerTurn ?? 1);
    return { step: index * TURNS, text: year < 0 ? `${whole(-year)} BC` : whole(year) };
  };
  return { stretch: TURNS, nudge: TURNS / 10, label };
}
