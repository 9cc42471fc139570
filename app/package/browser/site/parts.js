// Fetches the program's large parts. They are stored compressed, since a plain host may not compress.
import {hideCover, showCover, showProgress} from "./cover.js";
import {partSizes} from "./part_sizes.js";

const addressOf = name => new URL(`${name}.gz`, import.meta.url);

export async function fetchPart(name, report = () => {}) {
  const response = await fetch(addressOf(name));
  if (!response.ok) throw new Error(`${name}.gz could not be fetched: status ${response.status}`);
  const chunks = [];
  let size = 0;
  for (const reader = response.body.getReader(); ;) {
    const {done, value} = await reader.read();
    if (done) break;
    chunks.push(value);
    report(Math.min((size += value.length) / partSizes[name], 1));
  }
  let body = new Blob(chunks);
  // Some hosts have the browser unpack such a file.
  const [first, second] = new Uint8Array(await body.slice(0, 2).arrayBuffer());
  if (first === 0x1f && second === 0x8b) body = body.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(body).arrayBuffer());
}

/** For a browser in which the program cannot wait without holding up the page. */
function fetchPartAtOnce(name, gunzip) {
  const request = new XMLHttpRequest();
  request.open("GET", addressOf(name), false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${name}.gz could not be fetched: status ${request.status}`);
  const bytes = Uint8Array.from(request.responseText, letter => letter.charCodeAt(0));
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzip(bytes) : bytes;
}

/** The page's side of app/platform/large_files.hpp. After a failure, a file is left alone for a minute. */
export async function largeFileAnswers(tell) {
  const gunzip = WebAssembly.promising ? null : (await import("./fflate.js")).gunzipSync;
  const files = new Map();
  const fail = (name, error) => {
    tell("failed", `${name} could not be loaded. ${error.message}`);
    setTimeout(() => files.delete(name), 60000);
  };
  const begin = name => {
    if (files.has(name)) return files.get(name);
    const file = {};
    files.set(name, file);
    file.coming = fetchPart(name, showProgress)
      .then(bytes => { file.bytes = bytes; tell("loaded"); }, error => fail(name, error))
      .finally(() => { file.coming = null; });
    return file;
  };
  const waitFor = async name => {
    const file = begin(name);
    if (!file.coming) return file.bytes;
    showCover("Loading the Japanese font");
    await file.coming;
    hideCover();
    return file.bytes;
  };
  const takeAtOnce = name => {
    if (files.has(name) && !files.get(name).coming) return files.get(name).bytes;
    files.set(name, {});
    try {
      return fetchPartAtOnce(name, gunzip);
    } catch (error) {
      fail(name, error);
    }
  };
  return {largeFile: gunzip ? takeAtOnce : waitFor, largeFileIfHere: name => begin(name).bytes};
}
