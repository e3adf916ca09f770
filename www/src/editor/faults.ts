// Finds the place in an editor that one of the engine's messages speaks of.

import { ensureSyntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export interface Place {
  from: number;
  to: number;
}

function placeAt({ doc }: EditorState, line: number, column: number, width: number): Place {
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  // The engine counts characters, and the editor counts halves of some.
  const offset = (count: number): number =>
    Math.min(to, from + [...text].slice(0, count).join("").length);
  return { from: offset(Math.max(0, column - 1)), to: offset(column - 1 + width) };
}

/** A fault that lies in another rule, which this one has broken, marks the whole formula. */
export function placeInFormula(state: EditorState, message: string, path: string): Place {
  const found = /^([^:]*): line (\d+), column (\d+): .*\n.*\n *(\^+)/.exec(message);
  const [, where = "", line, column, carets = ""] = found ?? [];
  if (keysOf(where).join(".") !== path) return { from: 0, to: state.doc.length };
  return placeAt(state, Number(line), Number(column), carets.length);
}

function keysOf(path: string): string[] {
  return path.replace(/\[(\d+)\]/g, ".$1").split(".");
}

/** The deepest key of the message's path that the file has, or where its JSON breaks off. */
export function placeInFile(state: EditorState, message: string): Place {
  const [, line, column] = /valid JSON: .* at line (\d+) column (\d+)/.exec(message) ?? [];
  if (line) return placeAt(state, Number(line), Number(column), 1);
  let node = ensureSyntaxTree(state, state.doc.length, 200)?.topNode.firstChild;
  let place: Place = { from: 0, to: Math.min(1, state.doc.length) };
  for (const key of keysOf(message.split(": ")[0] ?? "")) {
    const named = ({ from, to }: Place): boolean => state.sliceDoc(from + 1, to - 1) === key;
    const names = node
      ?.getChildren("Property")
      .flatMap((entry) => entry.getChildren("PropertyName"));
    const name = names?.find(named);
    node = name ? name.parent?.lastChild : node?.getChildren("Object")[Number(key)];
    if (!node) break;
    place = name ?? { from: node.from, to: node.from + 1 };
  }
  return { from: place.from, to: place.to };
}
