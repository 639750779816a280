"""What make would do about .venv."""

import os
import shutil
import subprocess

import pytest

from book_files import ROOT


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize(
    ("named", "afresh"),
    [([], False), (["PYTHON=./same"], False), (["PYTHON=./new"], True)],
)
def test_naming_another_python_makes_the_venv_afresh(tmp_path, named, afresh):
    for file in "Makefile", "requirements.txt", "pyproject.toml":
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name, version in {".venv/bin/python": 11, "same": 11, "new": 13}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho Python 3.{version}")
        (tmp_path / name).chmod(0o755)
    (tmp_path / ".venv/ready").touch()
    env = {"PATH": os.environ["PATH"]}
    plan = subprocess.check_output(
        ["make", "-n", "book", *named], cwd=tmp_path, env=env
    )
    assert (b"\n./new -m venv --clear" in plan) == (b"-m venv" in plan) == afresh
