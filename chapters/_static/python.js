// Ask the book's Python for something. None of it is loaded until the first request.
Book.python = (() => {
  const FIRST = ["core", "stdlib", "numpy", "book"];
  const packs = {};
  let worker = null;
  let queue = Promise.resolve();

  const load = (name) =>
    packs[name] ??
    new Promise((onload, reject) => {
      const src = new URL(`python/${name}.js`, Book.files).href;
      const onerror = () =>
        reject(new Error(Book.say("Python could not be loaded. Try again, or use the notebook.")));
      document.head.append(Book.element("script", { src, onload, onerror }));
    });

  async function serve(request, seconds, progress, signal) {
    const stopped = new Promise((_, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
    const wait = (promise) => Promise.race([promise, stopped]);
    const send = (message, limit) => {
      let timer;
      const reply = new Promise((resolve, reject) => {
        const fail = (words) => reject(new Error(words));
        worker.onmessage = ({ data }) =>
          data.failed
            ? fail(Book.say("Python stopped: {cause}", { cause: data.failed }))
            : resolve(data);
        worker.onerror = () =>
          fail(Book.say("Python could not start in this browser. Use the notebook."));
        const tooLong = Book.say(
          "It was still running after {limit} seconds, so it was stopped. Is there a loop that never ends?",
          { limit },
        );
        if (limit) timer = setTimeout(fail, 1000 * limit, tooLong);
        worker.postMessage(message);
      });
      return wait(reply).finally(() => clearTimeout(timer));
    };

    signal.throwIfAborted();
    try {
      if (!worker) {
        let done = 0;
        const step = () => progress(Book.say("Loading Python…"), ++done / (FIRST.length + 3));
        step();
        await wait(Promise.all(FIRST.map(async (name) => step(await load(name)))));
        const source = encodeURIComponent(`(${Book.worker})()`);
        worker = new Worker(`data:text/javascript;charset=utf-8,${source}`, { type: "module" });
        await send({ packs: Object.fromEntries(FIRST.map((name) => [name, packs[name]])) });
      }
      progress(Book.say("Running…"));
      const reply = await send({ request }, seconds);
      if (!reply.needs) return reply;
      progress(Book.say("Loading SymPy…"), 1 / 3);
      await wait(load("sympy"));
      progress(Book.say("Loading SymPy…"), 2 / 3);
      await send({ sympy: packs.sympy });
      progress(Book.say("Running…"));
      return await send({ request }, seconds);
    } catch (error) {
      worker?.terminate();
      worker = null;
      throw error;
    }
  }

  function pointToNotebook() {
    const link = document.querySelector(".download a")?.cloneNode(true) ?? "";
    const words = Book.say(
      "This copy of the book was built without Python. Use this page's notebook: ",
    );
    return Book.element("p", { className: "verdict" }, words, link);
  }

  // A Stop button and a line of status, with the means to put one request at a time.
  function runner(seconds) {
    const status = Book.element("div", { className: "status", role: "status" });
    let control = null;
    const stop = Book.button(Book.say("Stop"), () =>
      control?.abort(new Error(Book.say("Stopped."))),
    );
    const progress = (words, value) => {
      const bar = Book.element("progress", { ariaLabel: words, ...(value && { value }) });
      status.replaceChildren(Book.element("p", { className: "waiting" }, words, bar));
    };
    stop.disabled = true;
    if (!window.pythonIsBuilt) status.append(pointToNotebook());

    // Resolves to Python's reply, or to one that says why there is none.
    async function ask(request) {
      if (!window.pythonIsBuilt) status.replaceChildren(pointToNotebook());
      if (control || !window.pythonIsBuilt) return null;
      control = new AbortController();
      const { signal } = control;
      stop.disabled = false;
      progress(Book.say("Waiting…"));
      queue = queue
        .then(() => serve({ ...request, language: Book.language }, seconds, progress, signal))
        .catch((error) => ({ words: error.message, stopped: true }));
      const reply = await queue;
      if (document.activeElement === stop) stop.previousElementSibling?.focus();
      [control, stop.disabled] = [null, true];
      status.replaceChildren();
      return reply;
    }
    const show = (reply) => {
      if (!control && window.pythonIsBuilt)
        status.replaceChildren(...(reply ? Book.reply(reply) : []));
    };
    return { status, stop, ask, show };
  }

  return { packs, runner };
})();
