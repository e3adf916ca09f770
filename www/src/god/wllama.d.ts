import type * as node from "node:console";

// wllama's types name a namespace that Node's own no longer declare globally.
declare global {
  namespace console {
    type Console = node.Console;
    type ConsoleConstructor = typeof node.Console;
  }
}
