"""Fetch Pyodide, NumPy and SymPy, and pack them so that a page can load them offline.

A page opened from a file may load scripts but fetch nothing, so each pack is a script.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
PYODIDE, WHEELS = "pyodide@314.0.8", ["numpy==2.6.0", "sympy==1.14.0", "mpmath==1.3.0"]
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
HASHES = {
    "pyodide": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "numpy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "sympy": "e091cc3e99d2141a0ba2847328f5479b05d94a6635cb96148ccb3f34671bd8f5",
    "mpmath": "a0b2b9fe80bbcd81a6647ff13108738cfb482d481d826cc0e02f5b35e5c88d2c",
}
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
UNUSED = {"tests", "f2py", "benchmarks", "_pyinstaller"}


def prepared(cache: Path) -> Path | None:
    """Return the folder of packs, fetching them if need be, or None without npm."""
    recipe = b"".join((HERE / x).read_bytes() for x in ("runtime.py", "compile.mjs"))
    folder = cache / sha256(recipe).hexdigest()[:16]
    if folder.exists():
        return folder
    if not (npm := shutil.which("npm")):
        return None
    shutil.rmtree(cache, ignore_errors=True)
    cache.mkdir(parents=True)
    with TemporaryDirectory(dir=cache) as name:
        work = Path(name)
        _run([npm, "pack", PYODIDE], work)
        pip = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            "--only-binary=:all:",
        ]
        _run([*pip, *PLATFORM, *WHEELS], work)
        unpack(work)
        _run(["node", str(HERE / "compile.mjs")], work)
        _write_packs(work).rename(folder)  # whole, or not at all
    return folder


def unpack(work: Path) -> None:
    """Check each download's hash, and only then open it."""
    for name, expected in HASHES.items():
        [archive] = work.glob(f"{name}-*")
        if sha256(archive.read_bytes()).hexdigest() != expected:
            raise RuntimeError(
                f"{archive.name} is not the pinned file: its hash differs"
            )
        if name == "pyodide":
            with tarfile.open(archive) as members:
                (work / "core").mkdir()
                for file in *CORE, "python_stdlib.zip":
                    member = members.extractfile(f"package/{file}")
                    (work / "core" / file).write_bytes(member.read() if member else b"")
        else:
            zipfile.ZipFile(archive).extractall(work / "wheels")
    zipfile.ZipFile(work / "core/python_stdlib.zip").extractall(work / "stdlib")
    for folder, inner, _ in os.walk(work / "wheels"):
        for name in UNUSED.intersection(inner):
            shutil.rmtree(Path(folder, name))


def pack(name: str, files: dict[str, bytes]) -> str:
    """Return a script that hands these files to python.js."""
    sizes = {path: len(data) for path, data in files.items()}
    data = b64encode(gzip.compress(b"".join(files.values()), 6, mtime=0)).decode()
    return f"Book.python.packs.{name} = {json.dumps({'sizes': sizes, 'data': data})};\n"


def files_in(root: Path, folder: str, *suffixes: str) -> dict[str, bytes]:
    found = sorted(
        path for path in (root / folder).rglob("*") if path.suffix in suffixes
    )
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


def _write_packs(work: Path) -> Path:
    out, wheels = work / "packs", work / "wheels"
    out.mkdir()
    with zipfile.ZipFile(work / "stdlib.zip", "w") as stdlib:
        for path, data in files_in(work / "stdlib", "", ".pyc").items():
            stdlib.writestr(path, data)
    packs = {
        "core": {file: (work / "core" / file).read_bytes() for file in CORE},
        "stdlib": {"stdlib.zip": (work / "stdlib.zip").read_bytes()},
        "numpy": files_in(wheels, "numpy", ".pyc", ".so"),
        "sympy": files_in(wheels, "sympy", ".pyc") | files_in(wheels, "mpmath", ".pyc"),
    }
    for name, files in packs.items():
        (out / f"{name}.js").write_text(pack(name, files), "ascii")
    for info in wheels.glob("*.dist-info"):
        texts = [
            p
            for p in sorted(info.rglob("*"))
            if p.name.upper().startswith(("LICEN", "COPYING"))
        ]
        joined = b"\n\n".join(path.read_bytes() for path in texts if path.is_file())
        (out / f"LICENSE-{info.name.split('-')[0]}.txt").write_bytes(joined)
    return out


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command[:4])} failed:\n{done.stderr[-2000:]}")
