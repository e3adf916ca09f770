/** Lets the page draw and take input. A hidden tab slows its timers, but not its messages. */
export function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Milliseconds after which no frame is coming, as in a hidden tab. */
const NO_FRAME = 100;

/** Kept just after the next frame. */
export async function afterFrame(): Promise<void> {
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, NO_FRAME);
  });
  await breathe();
}
