// The input that waits for the program, in the form of WindowEvent (app/platform/window.hpp).
const kinds = ["move", "button", "scroll", "key", "text", "focus"];

export class Events {
  #queue = [];

  constructor(wake) {
    this.wake = wake;
  }

  add(kind, members) {
    this.#queue.push({kind: kinds.indexOf(kind), ...members});
    this.wake();
  }

  take() {
    return JSON.stringify(this.#queue.splice(0));
  }
}
