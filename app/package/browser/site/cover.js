// What the page shows over the editor while that loads, waits or has stopped.
const cover = document.getElementById("cover");
const [words, bar, button] = ["p", "progress", "button"].map(tag => cover.querySelector(tag));

// The editor's own words are out of reach before it has loaded.
const japanese = {
  "Loading": "読み込み中",
  "Loading the Japanese font": "日本語フォントを読み込み中",
  "Reading the model": "モデルを読み込み中",
  "Cancel": "キャンセル",
  "Reload": "再読み込み",
  "Pushback has stopped.": "Pushbackが停止しました。",
};
const spoken = text => (navigator.language.startsWith("ja") && japanese[text]) || text;

let stopped = false;

/** `action` is {label, run}, for a button. */
export function showCover(text, action) {
  if (stopped) return;
  words.textContent = spoken(text);
  bar.removeAttribute("value");
  button.hidden = !action;
  button.textContent = spoken(action?.label ?? "");
  button.onclick = action?.run;
  cover.hidden = false;
}

export function showProgress(share) {
  bar.value = share;
}

export function hideCover() {
  if (stopped) return;
  cover.hidden = true;
  cover.className = "";
}

export function showFailure(reason) {
  showCover(`${spoken("Pushback has stopped.")}\n${reason}`, {label: "Reload", run: () => location.reload()});
  bar.hidden = stopped = true;
}
