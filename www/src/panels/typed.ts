// Numbers as people type them: with either decimal mark, and perhaps in groups of three.

/** A whole part whose groups are set apart by one mark, and then any decimals after another. */
const GROUPED = /^([-+]?[1-9]\d{0,2}([,.'\s])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/;

const PLAIN = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;

/** A lone mark before three digits, which may set apart thousands or decimals. */
const DOUBTFUL = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Undefined if it is no number. In a `count`, a doubtful mark can only be for thousands. */
function read(text: string, count: boolean): number | undefined {
  const typed = text.trim().replace("−", "-");
  const [, groups, , decimals = ""] = GROUPED.exec(typed) ?? [];
  const grouped = groups && Number(groups.replace(/[^-\d]/g, "") + decimals.replace(",", "."));
  const plain = PLAIN.test(typed) ? Number(typed.replace(",", ".")) : undefined;
  if (count || !DOUBTFUL.test(typed)) return grouped || plain;
  // The page itself writes decimals with a point.
  if (typed.includes(".")) return plain;
  throw new Error(`${typed} could be ${grouped} or ${plain}; write one of those.`);
}

function required(text: string, label: string, count: boolean): number {
  const number = read(text, count);
  if (number !== undefined && Number.isFinite(number)) return number;
  throw new Error(`${label}: ${text.trim() ? `\`${text}\` is not` : "it needs"} a number.`);
}

/** Reads the field called `label`, which must hold a number. */
export function numberIn(text: string, label: string): number {
  return required(text, label, false);
}

/** The same for a field that counts whole things, where `7,200` and `7.200` are thousands. */
export function countIn(text: string, label: string): number {
  return required(text, label, true);
}

/** Reads a field that takes a number or else a formula. */
export function numberOrFormula(text: string): number | string {
  const number = read(text, false);
  return number !== undefined && Number.isFinite(number) ? number : text.trim();
}
