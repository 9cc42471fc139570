// Runs readers.cpp once. The first message that it sends is the answer.
import {decodeBytes} from "./code_pages.js";
import start from "./readers.js";
import {writeWithFolders} from "./storage.js";

onmessage = async ({data: {readers, request, files}}) => {
  const page = {
    variable: name => name === "PUSHBACK_WORKER" ? "1" : "",
    request: () => request,
    refuse: reason => postMessage(`n${reason}`),
    replyBytes(bytes) {
      const reply = new Uint8Array(bytes.length + 1).fill("y".charCodeAt(0), 0, 1);
      reply.set(bytes, 1);
      postMessage(reply, [reply.buffer]);
    },
    decodeBytes,
  };
  let program;
  try {
    const instantiateWasm = (imports, take) => take(new WebAssembly.Instance(readers, imports), readers);
    program = await start({page, instantiateWasm});
    for (const [path, bytes] of files) writeWithFolders(program.FS, path, bytes);
  } catch (error) {
    return page.refuse(`the reader could not start: ${error.message}`);
  }
  try {
    program.callMain();
  } catch {
    // A damaged model may crash the reader, which is why it has a worker. The empty answer says so.
  }
  postMessage("");
};
