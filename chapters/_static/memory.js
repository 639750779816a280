// The learner's records, by name. CONTRIBUTING.md describes their stored form.
Book.memory = (() => {
  const records = new Map();
  // What was written here, and not yet seen in the store. The store is a message away, and a
  // reload would lose that message, so the tab holds these too.
  const OUTBOX = "impurity:unsaved";
  const unsaved = ifAllowed(() => new Map(JSON.parse(sessionStorage.getItem(OUTBOX)))) ?? new Map();
  const hold = () => ifAllowed(() => sessionStorage.setItem(OUTBOX, JSON.stringify([...unsaved])));
  const watchers = [];
  const src = new URL("memory.html", Book.files).href;
  const frame = Book.element("iframe", { src, hidden: true, title: Book.say("The book's memory") });
  const notice = Book.element("p", { className: "memory-notice", role: "status" });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  const send = (message) => loaded.then(() => frame.contentWindow.postMessage(message, "*"));
  const isRecord = (record) => typeof record?.answer === "string" && Number.isFinite(record.at);
  const changed = (name) => {
    for (const [wanted, watcher] of watchers) if (wanted === name) watcher(inOurWords(name));
  };

  // Of a reply from the other edition, only the verdict can be shown.
  function inOurWords(name) {
    const record = records.get(name);
    if (!record || (record.language ?? "en") === Book.language) return record;
    const right = record.reply?.right;
    const words = right ? Book.say("Right.") : Book.say("Not yet.");
    return {
      ...record,
      foreign: true,
      reply: typeof right === "boolean" ? { right, words } : null,
    };
  }

  function ifAllowed(useStorage) {
    try {
      return useStorage();
    } catch {
      return null; // the frame reports that storage is blocked
    }
  }

  function warn(words) {
    notice.replaceChildren(
      words,
      " ",
      Book.button(Book.say("Hide"), () => notice.remove()),
    );
    document.querySelector("article.bd-article")?.append(notice);
  }

  const cannotRemember = () =>
    warn(
      Book.say(
        "This browser will not let the book remember your work, so it lasts only until you leave the page.",
      ),
    );
  const silence = setTimeout(cannotRemember, 20000);

  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    clearTimeout(silence);
    if (data.blocked) cannotRemember();
    const stored = new Map(data.records?.filter(([, record]) => isRecord(record)));
    if (stored.size < data.records?.length) {
      warn(Book.say("Some of your saved work is damaged, so the book cannot remember that part."));
    }
    for (const name of data.blocked ? [] : new Set([...records.keys(), ...stored.keys()])) {
      const [mine, theirs] = [records.get(name), stored.get(name)];
      if (unsaved.has(name) && !(theirs?.at >= unsaved.get(name).at)) continue;
      unsaved.delete(name);
      if (theirs) records.set(name, theirs);
      else records.delete(name);
      if (mine?.at !== theirs?.at) changed(name);
    }
    hold();
    changed(null);
  });
  addEventListener("pageshow", (event) => event.persisted && send({})); // after Back
  document.body.append(frame);
  if (unsaved.size) send({ put: [...unsaved] });

  return {
    records,
    isRecord,
    // Call back when a record arrives from the store; for the name null, when any does.
    watch: (name, watcher) => watchers.push([name, watcher]),
    keep(name, answer, reply = null) {
      const old = records.get(name);
      const at = Math.max(Date.now(), (old?.at ?? 0) + 1);
      const done = Boolean(reply?.right || old?.done);
      const record = { answer, reply, at, done, language: Book.language };
      records.set(name, record);
      unsaved.set(name, record);
      hold();
      send({ put: [[name, record]] });
    },
    add: (entries) => send({ put: entries }),
    reset() {
      unsaved.clear();
      hold();
      send({ reset: true });
    },
  };
})();
