// Text in Windows' code pages. The bytes are the page's number, a space and the text. Nothing if they are not valid.
const labels = {932: "shift_jis", 936: "gbk", 950: "big5"};

export function decodeBytes(bytes) {
  const space = bytes.indexOf(32);
  const page = new TextDecoder().decode(bytes.subarray(0, space));
  try {
    return new TextDecoder(labels[page] ?? `windows-${page}`, {fatal: true}).decode(bytes.subarray(space + 1));
  } catch {
    return "";
  }
}
