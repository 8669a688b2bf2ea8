"""One submission's process, which turns into R and runs session.R."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ...sandbox.readable import Needs

HERE = Path(__file__).resolve().parent
WORKER = HERE.parents[2] / "protocol" / "r"
# session.R attaches the usual packages itself, as one of them would start another process.
SETTINGS = {"R_DEFAULT_PACKAGES": "NULL", "LANGUAGE": "en", "LC_ALL": "C.UTF-8"}


def prepare(preparation: Sequence[str]) -> Needs:
    os.environ.update(dict(setting.split("=", 1) for setting in preparation) | SETTINGS)
    home = Path(os.environ["R_HOME"])
    libraries = home.parent if home.parent.name in ("lib", "lib64") else home  # R's own, under conda
    folders = [os.environ["R_SHARE_DIR"], *os.environ["R_LIBS"].split(os.pathsep)]
    return Needs([HERE, WORKER, home, libraries, *(home / "etc").iterdir(), *folders], starts_a_program=True)


def attend(folder: Path) -> None:
    os.chdir(folder)
    home = Path(os.environ["R_HOME"])
    words = [str(HERE / "session.R"), str(HERE), str(WORKER)]
    if sys.platform != "linux":
        sys.exit(subprocess.run(["Rscript", "--no-init-file", *words], check=False).returncode)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    program = home / "bin" / f"exec{os.environ['R_ARCH']}" / "R"
    options = ["--no-echo", "--no-restore", "--no-init-file", f"--file={words[0]}", "--args"]
    os.environ["R_ENVIRON_USER"] = os.devnull  # not a file of the student's
    os.execv(program, [program, *options, *words[1:]])


if __name__ == "__main__":
    prepare(sys.argv[2:])
    attend(Path(sys.argv[1]))
