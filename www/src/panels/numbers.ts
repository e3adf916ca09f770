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

/** Rewrites a typed number as JSON, whichever decimal mark it has. Other text is left alone. */
export function withDecimalPoint(text: string): string {
  const typed = text.trim();
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(typed)) {
    const [thousands, decimal] = [typed.replace(",", ""), Number(typed.replace(",", "."))];
    throw new Error(`${typed} could be ${thousands} or ${decimal}; write one of those.`);
  }
  return /^[-+]?\d*[.,]\d+$/.test(typed) ? String(Number(typed.replace(",", "."))) : typed;
}

/** Reads the field called `label`, which must hold a number. */
export function numberIn(text: string, label: string): number {
  const number = Number(withDecimalPoint(text));
  if (text.trim() && Number.isFinite(number)) return number;
  throw new Error(`${label}: ${text.trim() ? `\`${text}\` is not` : "it needs"} a number.`);
}

/** A round step that cuts a slider's range into between 20 and 200 parts. */
export function notch(range: number): number {
  return Number(`1e${Math.floor(Math.log10(Math.abs(range) / 20))}`);
}
