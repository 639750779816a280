// The worker in which Python runs. It is started from this function's own text, since
// a page that was opened from a file may not start a worker from another file.
Book.worker = () => {
  const SITE = "/lib/python3.14/site-packages/";
  const HOME = "https://runtime.invalid/"; // only a name: its files come from the packs
  let python;
  let handle;

  async function unpack({ sizes, data }) {
    const packed =
      Uint8Array.fromBase64?.(data) ?? Uint8Array.from(atob(data), (c) => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const files = {};
    let end = 0;
    for (const [path, size] of Object.entries(sizes)) {
      files[path] = bytes.subarray(end, end + size);
      end += size;
    }
    return files;
  }

  function install(files) {
    for (const [path, bytes] of Object.entries(files)) {
      python.FS.mkdirTree(SITE + path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(SITE + path, bytes, { canOwn: true });
    }
  }

  async function start(packs) {
    const [core, stdlib, numpy, book] = ["core", "stdlib", "numpy", "book"].map((name) =>
      unpack(packs[name]),
    );
    const files = { ...(await core), ...(await stdlib) };
    const text = (name) => new TextDecoder().decode(files[name]);
    const load = (name) =>
      import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text(name))}`);
    self.fetch = async (url) => {
      const bytes = files[String(url).replace(HOME, "")];
      if (!bytes) throw new TypeError("Python in the page has no network");
      return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
    };
    python = await (await load("pyodide.mjs")).loadPyodide({
      indexURL: HOME,
      stdLibURL: `${HOME}stdlib.zip`,
      lockFileContents: text("pyodide-lock.json"),
      createPyodideModule: (await load("pyodide.asm.mjs")).default,
      stdin: () => null,
    });
    install({ ...(await numpy), ...(await book) });
    handle = python.runPython("from in_page import handle\nhandle");
  }

  self.onmessage = async ({ data: { packs, sympy, request } }) => {
    try {
      if (packs) await start(packs);
      if (sympy) {
        install(await unpack(sympy));
        python.runPython(
          "import importlib\nimportlib.invalidate_caches()\nimport impurity.symbolic",
        );
      }
      postMessage(request ? JSON.parse(handle(JSON.stringify(request))) : {});
    } catch (error) {
      postMessage({ failed: String(error.message).trim().split("\n").at(-1) });
    }
  };
};
