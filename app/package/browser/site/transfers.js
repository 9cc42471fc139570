// Files on their way between the user's computer and the program's own folders.
import {writeWithFolders} from "./storage.js";

const mostBytes = 256 << 20;
const mostFiles = 5000;
const lastPart = path => path.slice(path.lastIndexOf("/") + 1);
const stemOf = path => lastPart(path).replace(/(.)\.[^.]*$/, "$1");

function offer(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** `files` is [path, bytes] pairs. Several go into one zip, without the folders that they share. */
export async function download(files, name) {
  if (files.length === 1) return offer(lastPart(files[0][0]), files[0][1]);
  let shared = files[0][0];
  do shared = shared.slice(0, shared.lastIndexOf("/", shared.length - 2) + 1);
  while (shared.length > 1 && !files.every(([path]) => path.startsWith(shared)));
  const {zipSync} = await import("./fflate.js");
  const zip = zipSync(Object.fromEntries(files.map(([path, bytes]) => [path.slice(shared.length), bytes])));
  offer(`${name ?? (lastPart(shared.slice(0, -1)) || "files")}.zip`, zip);
}

/** Counts files as they come, and throws before they would fill the memory. */
function limit() {
  let [count, total] = [0, 0];
  return size => {
    if (++count > mostFiles || (total += size) > mostBytes)
      throw new Error(`That is over ${mostFiles} files or ${mostBytes >> 20} MiB. Choose only the scene and its own files.`);
  };
}

const hidden = path => /(^|\/)(\.|__MACOSX\/)/.test(path);

async function* filesOfEntry(entry) {
  if (hidden(entry.name)) return;
  if (entry.isFile) return yield [entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))];
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length > 0;)
    for (const each of batch) yield* filesOfEntry(each);
}

/** Yields [path, File]. It must be called during the drop. */
export function droppedFiles(transfer) {
  const items = [...transfer.items].filter(item => item.kind === "file").map(item => [item.webkitGetAsEntry(), item.getAsFile()]);
  return (async function* () {
    for (const [entry, file] of items) {
      if (entry) yield* filesOfEntry(entry);
      else yield [file.name, file];
    }
  })();
}

async function readAll(files) {
  const admit = limit();
  const read = [];
  for await (const [path, file] of files) {
    if (hidden(path)) continue;
    admit(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/\.zip$/i.test(path)) {
      read.push([path, bytes]);
      continue;
    }
    const {unzipSync} = await import("./fflate.js");
    const filter = entry => (admit(entry.originalSize), !entry.name.endsWith("/"));
    try {
      for (const [name, content] of Object.entries(unzipSync(bytes, {filter}))) {
        const inside = `${stemOf(path)}/${name.replaceAll("\\", "/")}`;
        if (!hidden(inside)) read.push([inside, content]); // nor one with "..", which would leave the folder
      }
    } catch (error) {
      throw new Error(`${path} cannot be unpacked: ${error.message}`);
    }
  }
  return read;
}

/** Resolves to a function that puts the files into a new folder, so that they replace none, and returns their paths. */
export async function readUpload(files) {
  const read = await readAll(files);
  return fs => {
    if (read.length === 0) throw new Error("There is no file in that.");
    const top = read[0][0].split("/")[0];
    const inFolder = read.every(([path]) => path.startsWith(`${top}/`));
    const name = inFolder ? top : stemOf(read.find(([path]) => /\.json$/i.test(path))?.[0] ?? top);
    let folder = `/files/${name}`;
    for (let number = 2; fs.analyzePath(folder).exists; number++) folder = `/files/${name}-${number}`;
    return read.map(([path, bytes]) => {
      const whole = `${folder}/${inFolder ? path.slice(top.length + 1) : path}`;
      writeWithFolders(fs, whole, bytes);
      return whole;
    });
  };
}
