// Compile the runtime's Python files with its own Python, so that a page need not.
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("core/pyodide.mjs"));
const python = await loadPyodide();
python.mountNodeFS("/work", process.cwd());
python.runPython(`
import pathlib, py_compile, warnings

warnings.simplefilter("ignore")
for root in map(pathlib.Path, ["/work/stdlib", "/work/wheels"]):
    for path in root.rglob("*.py"):
        py_compile.compile(path, f"{path}c", str(path.relative_to(root)), doraise=True)
`);
