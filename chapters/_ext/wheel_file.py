"""The package as one file to install, for a reader who does not have the repository."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
WHEEL = f"{PROJECT['name']}-{PROJECT['version']}-py3-none-any.whl"


def build_wheel(folder: Path) -> None:
    from hatchling.builders.wheel import WheelBuilder

    [*WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])]
