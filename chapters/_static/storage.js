// The one page that touches storage. Opened from files, Firefox gives each page a store
// of its own, so every page of the book keeps its records through this one, in a frame.
const PREFIX = "impurity:1:"; // the version of the stored form
const onFile = location.protocol === "file:";

const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

// Each record has its own key, so two tabs never write over each other's work.
function put(name, record) {
  const old = read(PREFIX + name);
  const newer = old?.at > record.at && typeof old.answer === "string" ? old : record;
  const done = record.done || old?.done === true;
  localStorage.setItem(PREFIX + name, JSON.stringify({ ...newer, done }));
}

function report(change = () => {}) {
  let message;
  try {
    change();
    message = { records: keys().map((key) => [key.slice(PREFIX.length), read(key)]) };
  } catch {
    message = { blocked: true };
  }
  parent.postMessage(message, onFile ? "*" : location.origin);
}

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || !(onFile || origin === location.origin)) return;
  report(() => {
    if (data.reset) for (const key of keys()) localStorage.removeItem(key);
    for (const [name, record] of data.put ?? []) put(name, record);
  });
});
addEventListener("storage", () => report());
report();
