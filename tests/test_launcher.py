import subprocess
import sys

import pytest

from wordkin.folder import Folder, launcher


@pytest.mark.skipif(sys.platform == "win32", reason="it stands a shell script in for Python")
def test_the_launcher_serves_its_own_folder(tmp_path, write, monkeypatch):
    python = write('#!/bin/sh\npwd\necho "$@"\n', "it's here/python")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    with Folder(project := tmp_path / "our words").locked():
        (script,) = project.glob("Open wordkin.*")
    printed = subprocess.run([script], capture_output=True, encoding="utf-8").stdout
    assert printed.splitlines() == [str(project), "-P -m wordkin serve --open"]


def test_each_system_gets_its_own_kind():
    names = [launcher(platform, "python")[0] for platform in ("win32", "darwin", "linux")]
    assert names == ["Open wordkin.bat", "Open wordkin.command", "Open wordkin.sh"]
