"""Wrong engines, each made from a right program by an edit."""

from tests.support import ROOT

MINIATURES = ROOT / "tests/miniatures"


def miniature(name):
    return (MINIATURES / f"wrong/{name}.py").read_text(encoding="utf-8")


def editing(program):
    """A function that takes pieces of the program, each followed by what replaces it."""
    right = "import numpy as np\n" + (MINIATURES / f"plain/{program}.py").read_text(encoding="utf-8")

    def edited(*pieces):
        source = right
        for old, new in zip(pieces[::2], pieces[1::2], strict=True):
            assert old in source, old
            source = source.replace(old, new)
        return source

    return edited
