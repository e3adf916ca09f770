// Colours and completion for formulas. Whether one is right is for the engine to say.

import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^#.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^\d*\.?\d+(e[-+]?\d+)?/i, "number"],
  [/^(let|and|or|xor|not)\b/i, "keyword"],
  [/^[\w.]+(?=\s*\()/, "keyword"],
  [/^[\w.]+|^./, null],
];

export const formulas = StreamLanguage.define({
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
  languageData: { commentTokens: { line: "#" } },
});

export const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
  { tag: [tags.keyword, tags.propertyName], color: "light-dark(#1f6a74, #6cc7cf)" },
  { tag: tags.string, color: "light-dark(#6a45b0, #c9b2f5)" },
]);

/** Offers the engine's names and functions, and the formula's own `let` names. */
export function completion(words: string[]): CompletionSource {
  const options = [...new Set(words)].map((word): Completion => {
    const [, name, parts] = /^(\w+)(\(.*\))$/.exec(word) ?? [];
    if (!name || name === "has") return { label: word, boost: -word.split(".").length };
    return { label: name, detail: parts, apply: `${name}(` };
  });
  return (context) => {
    const word = context.matchBefore(/[a-z_][\w.]*/i);
    if ((!word && !context.explicit) || context.matchBefore(/#.*/)) return null;
    const own = [...context.state.doc.toString().matchAll(/\blet\s+(\w+)\s*=/gi)];
    return {
      from: word?.from ?? context.pos,
      options: [...options, ...own.map(([, label = ""]) => ({ label }))],
      validFor: /^[\w.]*$/,
    };
  };
}
