/** A page's first format can take two frames to make, so none is made before it is used. */
function format(options: Intl.NumberFormatOptions): (value: number) => string {
  let made: Intl.NumberFormat | undefined;
  return (value) => {
    made ??= new Intl.NumberFormat("en", options);
    return made.format(value);
  };
}

const WHOLE = format({ maximumFractionDigits: 0, signDisplay: "negative" });
const FINE = format({
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: "morePrecision",
  signDisplay: "negative",
});
const COMPACT = format({ notation: "compact" });
const TICK = format({ maximumSignificantDigits: 12, signDisplay: "negative" });
const COMPACT_TICK = format({ notation: "compact", maximumSignificantDigits: 12 });
const MILLIONS = format({ notation: "compact", compactDisplay: "long" });

export function whole(value: number): string {
  return WHOLE(value).replace("-", "−");
}

function isExtreme(value: number): boolean {
  return value !== 0 && (Math.abs(value) < 1e-5 || Math.abs(value) >= 1e12);
}

/** Two decimals, or as many as a small value needs to show two digits. */
export function fine(value: number): string {
  return (isExtreme(value) ? value.toExponential(2) : FINE(value)).replace("-", "−");
}

/** A round number on an axis, with all of its digits, so that it differs from the next. */
export function tick(value: number): string {
  const plain = Math.abs(value) < 1e4 ? TICK : COMPACT_TICK;
  const text = isExtreme(value) ? Number(value.toPrecision(12)).toExponential() : plain(value);
  return text.replaceAll("-", "−");
}

/** As in "528K". */
export function compact(value: number): string {
  return COMPACT(value);
}

export function people(count: number): string {
  if (count >= 1e6) return `${MILLIONS(count)} people`;
  return `${whole(count)} ${count === 1 ? "person" : "people"}`;
}

/** A round step that cuts a slider's range into between 20 and 200 parts. */
export function notch(range: number): number {
  return Number(`1e${Math.floor(Math.log10(Math.abs(range) / 20))}`);
}

/** Makes that first format, at a time of the caller's choosing. */
export function prepareNumbers(): void {
  whole(0);
}
