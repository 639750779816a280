"""The fonts that Typst does not carry. None comes from the system, so none can lack."""

import shutil
import subprocess
import tarfile
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
from fontTools.ttLib import TTFont

from paper.markup import Unprintable

PACKAGE = "@expo-google-fonts/noto-sans-jp@0.4.3"  # Google's files, under the OFL
HASH = "563ee80509692e2b2f42ceae6a0b82afecb90daa1b3d025bcebdf3d9120f43a3"
FILES = ["400Regular/NotoSansJP_400Regular.ttf", "700Bold/NotoSansJP_700Bold.ttf"]
FOLDER = Path(__file__).resolve().parents[3] / ".font_cache" / HASH[:16]


def font_files() -> list[Path]:
    """Return Noto Sans JP, and the DejaVu Sans in which Matplotlib lays out plots."""
    if not FOLDER.exists():
        _fetch()
    # Not its whole folder, in which one font has a stand-in for every character.
    plots = Path(matplotlib.get_data_path(), "fonts/ttf")
    dejavu = [*plots.glob("DejaVuSans.ttf"), *plots.glob("DejaVuSans-*.ttf")]
    return sorted([*FOLDER.glob("*.ttf"), *dejavu])


@cache
def drawable() -> set[str]:
    """Return the characters that a figure's labels may use."""
    return {chr(code) for file in font_files() for code in TTFont(file).getBestCmap()}


def _fetch() -> None:
    if not (npm := shutil.which("npm")):
        raise Unprintable("its Japanese font comes from npm, so install Node.js first.")
    FOLDER.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=FOLDER.parent) as name:
        done = subprocess.run(
            [npm, "pack", PACKAGE], cwd=name, capture_output=True, text=True
        )
        if done.returncode:
            raise Unprintable(f"npm could not fetch {PACKAGE}:\n{done.stderr[-2000:]}")
        [archive] = Path(name).glob("*.tgz")
        if sha256(archive.read_bytes()).hexdigest() != HASH:
            raise Unprintable(f"{archive.name} is not the pinned file.")
        (fonts := Path(name, "fonts")).mkdir()
        with tarfile.open(archive) as members:
            for file in *FILES, "LICENSE_FONT":
                member = members.extractfile(f"package/{file}")
                (fonts / Path(file).name).write_bytes(member.read() if member else b"")
        with suppress(OSError):  # another process may have got there first
            fonts.rename(FOLDER)  # whole, or not at all
