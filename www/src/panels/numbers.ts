const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, signDisplay: "negative" });
const FINE = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: "morePrecision",
  signDisplay: "negative",
});
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const MILLIONS = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });

export function whole(value: number): string {
  return WHOLE.format(value).replace("-", "−");
}

/** Two decimals, or as many as a small value needs to show two digits. */
export function fine(value: number): string {
  const extreme = value !== 0 && (Math.abs(value) < 1e-5 || Math.abs(value) >= 1e12);
  return (extreme ? value.toExponential(2) : FINE.format(value)).replace("-", "−");
}

/** As in "528K". */
export function compact(value: number): string {
  return COMPACT.format(value);
}

export function people(count: number): string {
  if (count >= 1e6) return `${MILLIONS.format(count)} people`;
  return `${whole(count)} ${count === 1 ? "person" : "people"}`;
}

/** A round step that cuts a slider's range into between 20 and 200 parts. */
export function notch(range: number): number {
  return Number(`1e${Math.floor(Math.log10(Math.abs(range) / 20))}`);
}
