// An Emscripten library: the functions of core/system/browser/imports.hpp. Module.page answers their questions.
addToLibrary({
  $answer: "null",

  $callPage__deps: ["$UTF8ToString"],
  $callPage: (name, start, size) => {
    name = UTF8ToString(name);
    const bytes = HEAPU8.slice(start, start + size);
    return Module["page"][name](name.endsWith("Bytes") ? bytes : new TextDecoder().decode(bytes));
  },

  $holdAnswer__deps: ["$answer"],
  $holdAnswer: value => {
    answer = value instanceof Uint8Array ? value : new TextEncoder().encode(value ?? "");
    return answer.length;
  },

  // Each stack has its own part of the program's memory, and there is one pointer for all of them.
  $suspending__deps: ["$stackSave", "$stackRestore"],
  $suspending: wait => new WebAssembly.Suspending(async (...values) => {
    const pointer = stackSave();
    const result = await wait(...values);
    stackRestore(pointer);
    return result;
  }),

  $onOwnStack__deps: ["$wasmTable"],
  $onOwnStack: pointer =>
    WebAssembly.promising ? WebAssembly.promising(wasmTable.get(pointer)) : wasmTable.get(pointer),

  pushback_ask__deps: ["$callPage", "$holdAnswer"],
  pushback_ask: (name, start, size) => holdAnswer(callPage(name, start, size)),

  pushback_await__deps: ["$callPage", "$holdAnswer", "$suspending"],
  pushback_await__postset: `if (WebAssembly.promising)
    _pushback_await = suspending(async (...values) => holdAnswer(await callPage(...values)));`,
  pushback_await: (name, start, size) => holdAnswer(callPage(name, start, size)),

  pushback_take_answer__deps: ["$answer"],
  pushback_take_answer: start => {
    HEAPU8.set(answer, start);
    answer = null;
  },

  pushback_give_turns__deps: ["$onOwnStack"],
  pushback_give_turns: work => Module["page"]["giveTurns"](onOwnStack(work)),

  // By address: {back, failed} end the wait of the fiber's caller, and {wake} that of the fiber.
  $fibers: "new Map()",

  $resumeFiber__deps: ["$fibers", "$onOwnStack", "$stackRestore"],
  $resumeFiber: (address, start, stackEnd) => new Promise((back, failed) => {
    if (fibers.has(address)) return Object.assign(fibers.get(address), {back, failed}).wake();
    const fiber = {back, failed};
    fibers.set(address, fiber);
    stackRestore(stackEnd);
    onOwnStack(start)(address).then(() => {
      fibers.delete(address);
      fiber.back();
    }, error => fiber.failed(error));
  }),

  pushback_resume__deps: ["$resumeFiber", "$suspending", "$wasmTable"],
  pushback_resume__postset: "if (WebAssembly.promising) _pushback_resume = suspending(resumeFiber);",
  pushback_resume: (address, start, stackEnd) => wasmTable.get(start)(address),

  $yieldFiber__deps: ["$fibers"],
  $yieldFiber: address => new Promise(wake => Object.assign(fibers.get(address), {wake}).back()),

  pushback_yield__deps: ["$yieldFiber", "$suspending"],
  pushback_yield__postset: "if (WebAssembly.promising) _pushback_yield = suspending(yieldFiber);",
  pushback_yield: address => {},
});
