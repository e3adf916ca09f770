// Reads the one file that it is sent, and answers with its preview or with why it was refused.

import { messageOf } from "../element/message";
import { readHere } from "./importer";

self.onmessage = async ({ data }: MessageEvent<Parameters<typeof readHere>>) => {
  self.postMessage(await readHere(...data).catch(messageOf));
};
