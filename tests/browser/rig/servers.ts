import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";

export const DIST = join(import.meta.dirname, "../../../www/dist");

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
};

/** A static host on an origin of its own. */
export interface Host {
  origin: string;
  /** Serves a file from now on, and gives its address. */
  publish(path: string, body: string | Buffer): string;
  close(): void;
}

async function host(headers: Record<string, string>): Promise<Host> {
  const files = new Map<string, string | Buffer>([["/favicon.ico", ""]]);
  const server = createServer(({ url = "" }, response) => {
    const [path = ""] = url.split("?");
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(files.has(path) ? 200 : 404, { ...headers, "content-type": type });
    response.end(files.get(path));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    publish(path, body) {
      files.set(path, body);
      return origin + path;
    },
    close() {
      server.close().closeAllConnections();
    },
  };
}

export interface Site extends Host {
  page: string;
  script: string;
}

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** The built site, under a sub-path, readable from other origins as on GitHub Pages. */
export async function hostSite(policy = STRICT): Promise<Site> {
  const site = await host({
    "access-control-allow-origin": "*",
    "content-security-policy": policy,
  });
  const folder = "/some/sub-path";
  for (const name of readdirSync(DIST, { recursive: true, encoding: "utf8" })) {
    const file = join(DIST, name);
    if (statSync(file).isFile())
      site.publish(`${folder}/${name.replaceAll(sep, "/")}`, readFileSync(file));
  }
  const root = site.origin + folder;
  return { ...site, page: `${root}/index.html`, script: `${root}/hexfolk.js` };
}

export interface Blog extends Host {
  /** Publishes an article with this markup in it, and gives its address. */
  post(markup: string): string;
}

/** Someone else's site, whose policy allows only itself, Hexfolk's origin and WebAssembly. */
export async function hostBlog(site: Site): Promise<Blog> {
  const allowed = `'self' ${site.origin}`;
  const blog = await host({
    "content-security-policy": `default-src ${allowed}; script-src ${allowed} 'wasm-unsafe-eval'`,
  });
  blog.publish("/blog.css", "main { max-width: 840px; margin: auto } .gap { height: 3000px }");
  let posts = 0;
  const post = (markup: string): string =>
    blog.publish(
      `/post-${++posts}.html`,
      `<!doctype html><html lang="en"><title>A post</title><link rel="stylesheet" href="blog.css">
      <main><h1>A post</h1>${markup}</main>`,
    );
  return { ...blog, post };
}
