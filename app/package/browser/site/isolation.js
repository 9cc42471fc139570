// The page's side of run_isolated(): reads a model in a worker, which may crash or be stopped.
import {hideCover, showCover, showProgress} from "./cover.js";
import {fetchPart} from "./parts.js";
import {filesUnder} from "./storage.js";

/** A glTF file's buffers may have any name, but none of these. */
const neverBuffers = /\.(json|lua|png|jpe?g|gif|svg|html|obj|fbx|glb|gltf|map)$/i;
let readers = null;

async function readInWorker(fs, request, seconds) {
  let worker;
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      showCover("Reading the model", {label: "Cancel", run: () => reject(new Error("it was cancelled"))});
      worker = new Worker(new URL("reader_worker.js", import.meta.url), {type: "module"});
      worker.onmessage = ({data}) => resolve(data);
      worker.onerror = () => reject(new Error("the reader could not be loaded"));
      // The request holds the model's own bytes, but Assimp also asks whether its file is there.
      const files = [...filesUnder(fs, "/files")].map(([path]) => [path, neverBuffers.test(path) ? "" : fs.readFile(path)]);
      (async () => {
        readers ??= await WebAssembly.compile(await fetchPart("readers.wasm", showProgress));
        worker.postMessage({readers, request, files});
        timer = setTimeout(() => resolve(""), seconds * 1000);
      })().catch(reject);
    });
  } catch (error) {
    return `n${error.message}`;
  } finally {
    clearTimeout(timer);
    worker?.terminate();
    hideCover();
  }
}

/** The bytes are the seconds allowed, a space and the request. */
export function isolate(fs, bytes) {
  if (!WebAssembly.promising) return "nthis browser cannot wait for the reader. Export it as OBJ, or use a newer browser";
  const space = bytes.indexOf(32);
  return readInWorker(fs, bytes.subarray(space + 1), Number(new TextDecoder().decode(bytes.subarray(0, space))));
}
