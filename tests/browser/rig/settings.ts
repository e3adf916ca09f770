/** The path of a program that `cargo xtask test` has found or built. */
export function setting(name: "HEXFOLK_CHROMIUM" | "HEXFOLK_FIREFOX" | "HEXFOLK_CLI"): string {
  const path = process.env[name];
  if (!path) throw new Error(`${name} is not set; run \`cargo xtask test browser\``);
  return path;
}
