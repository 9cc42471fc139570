// Gives the program its turns: one with each of the screen's frames while it is busy, and few while it is idle.
export class Turns {
  #work = null;
  #running = false;
  #woken = false;
  #timer = 0;
  #frame = 0;

  constructor(afterTurn, failed) {
    this.afterTurn = afterTurn;
    this.failed = failed;
  }

  /** `work` returns the seconds until its next turn, or below 0 for none; or a promise of that. */
  give(work) {
    this.#work = work;
    this.wake();
  }

  stop() {
    this.#work = null;
  }

  wake() {
    this.#woken = true;
    if (!this.#running && !this.#frame) this.#plan(0);
  }

  #plan(seconds) {
    clearTimeout(this.#timer);
    if (seconds === 0) this.#frame = requestAnimationFrame(() => this.#take());
    // A page that is out of sight has no frames, and must still keep its work.
    this.#timer = setTimeout(() => this.#take(), seconds * 1000 || 250);
  }

  async #take() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const work = this.#work;
    if (!work) return;
    this.#running = true;
    this.#woken = false;
    try {
      const seconds = await work();
      if (seconds < 0 && work === this.#work) this.stop();
      this.afterTurn();
      this.#plan(this.#woken ? 0 : Math.max(seconds, 0));
    } catch (error) {
      this.failed(error);
    }
    this.#running = false;
  }
}
