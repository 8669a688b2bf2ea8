"""What scripts and notebooks do besides defining their functions."""

import pytest

from tests.conformance.grading.lab import (
    RIGHT,
    WRONG,
    edited,
    feedback,
    notebook,
    outcome,
    with_cah,
    zipped,
)

OWN = edited(RIGHT, "def cah(", "def own(")
ACCIDENTS = [
    "print('x' * 10**6)",
    "n = int(input('How many? '))",
    "exit()",
    "import sys\nsys.exit(3)",
    "import os\nos._exit(0)",
    "import sys\npath = sys.argv[1]",
    "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('x')\nparser.parse_args()",
    "data = open('missing.csv').read()",
    "while True:\n    pass",
    "import time\ntime.sleep(1000)",
    "%matplotlib inline\n!pip install numpy",
    "def broken(:\n    pass",
    "def unfinished():",
    "x = (1,",
    "print 'Python 2'",
    "Question 3 : l'algorithme converge.",
    "if __name__ == '__main__':\n    while True:\n        cah(eval(input()))",
    "def f():\n    while True:\n        try:\n            input()\n        except:\n            pass\nf()",
    "raise KeyboardInterrupt",
    "assert cah([[0], [1]]) == 3",
]


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_functions_are_graded_whatever_else_the_file_does(accident):
    assert outcome(f"{accident}\n{RIGHT}\n{accident}\n") == (10, [])


@pytest.mark.parametrize(
    "files",
    [
        {"tp.py": ("# Zoé\n" + RIGHT).replace("\n", "\r\n").encode("cp1252")},
        {"tp.py": RIGHT.encode("utf-16")},
        {"TP 3 (final).PY": RIGHT.encode("utf-8-sig")},
        {"tp.py.txt": RIGHT},
        {"numpy.py": RIGHT},
        {"tp.py": notebook(RIGHT)},
        {"tp.ipynb": notebook(RIGHT, "cah = cah(np.eye(3))")},
        {"tp.ipynb": notebook(RIGHT, "from scipy.cluster.hierarchy import linkage as cah")},
        {"tp.py": "def cah(x):\n    pass\nfrom tools import own as cah", "tools.py": OWN},
        {"tp.ipynb": notebook("%%bash\nls -l $HOME", WRONG, "oops(", f"%%time\n{RIGHT}", "cah(data)")},
        {"tp.ipynb": notebook(f"%%writefile tools.py\n{OWN}", "from tools import own\ncah = own")},
        {"tp.py": "from tools import cah", "tools.py": RIGHT},
        {"tp.py": "from tools import *\ndef cah(x):\n    return own(x)", "tools.py": OWN + "\nexit()"},
        {"tp.py": "import tools\ndef cah(x):\n    return tools.cah(x)", "tools.py": RIGHT},
        {"tp-1.py": "from tools import own as cah", "tools-1.py": OWN},
        {"src/tp.py": "from .tools import own as cah", "src/tools.py": OWN, "src/__init__.py": ""},
        {"tp.py": "from lib.tools import own as cah", "lib/tools.py": OWN},
        {"tp.py": RIGHT, "copy/tp.py": RIGHT, "test_tp.py": "from tp import cah\nprint(cah(1))"},
        {"a.zip": zipped({"TP/b.zip": zipped({"tp.py": RIGHT, "__MACOSX/._tp.py": "\0"}), "notes.pdf": "%"})},
        {"tp.py": with_cah("return own(points * ONE)", "ONE = np.loadtxt('one.csv')"), "one.csv": "1"},
        {
            "tp.py": with_cah(
                "return RULES['a'](points)", "RULES = {}\nfor key in 'ab':\n    RULES[key] = own"
            )
        },
        {"tp.py": with_cah("return own(points * ONE)", "if __name__ == '__main__':\n    ONE = 1")},
        {"tp.py": with_cah("print('{\"id\": 0}')\ninput('Go on?')\nreturn own(points)")},
        {"tp.py": with_cah("np.savetxt('out.csv', points)\nreturn (row for row in own(points))")},
        {
            "tp.py": with_cah(
                "points -= points[0]\nreturn Box(own(points)).rows",
                "from dataclasses import dataclass\n@dataclass\nclass Box:\n    rows: list",
            )
        },
    ],
    ids=lambda files: " ".join(files),
)
def test_a_right_function_is_found_and_run(files):
    assert outcome(files) == (10, [])


def test_a_statement_that_the_function_may_need_is_left_out_only_if_it_hangs():
    source = with_cah("return own(points * ONE)", "ONE = 1\nwhile ONE:\n    pass")
    assert outcome(source, time_limit=0.3) == (10, ["skipped"])


def test_a_missing_drawing_package_costs_nothing():
    before = "import plotly.express as px\nfrom plotly.subplots import make_subplots"
    body = "figure, axes = make_subplots()\naxes[0].add(px.scatter(points)).show()\nreturn own(points)"
    assert outcome(with_cah(body, before)) == (10, [])


def test_a_function_that_draws_keeps_its_marks():
    body = "plt.scatter(points[:, 0], points[:, 0])\nplt.savefig('tree.png')\nplt.show()\nreturn own(points)"
    assert outcome(with_cah(body, "import IPython, matplotlib.pyplot as plt"), max_size=6) == (10, [])


@pytest.mark.parametrize(
    "files, total, flag, words",
    [
        ({"a.py": WRONG, "b.py": RIGHT}, 10, "several-files", "a.py, b.py"),
        ({"tp.ipynb": "{ cut off"}, 0, "unreadable", "tp.ipynb is damaged"),
        ({"tp.py": b"\xd0\xcf\x11\xe0\0\0\1"}, 0, "unreadable", "tp.py is not text"),
        ({"tp.zip": b"PK\3\4"}, 0, "unreadable", "tp.zip is damaged"),
        ({"tp.rar": b"Rar!"}, 0, "unreadable", "not a zip"),
        ({"report.pdf": "%PDF"}, 0, "no-code", "report.pdf"),
        ({"tp.py": ""}, 0, "missing-function", "there is no cah"),
        ({"tp.py": edited(RIGHT, "def cah(", "def CAH(")}, 0, "missing-function", "CAH"),
        ({"tp.py": edited(RIGHT, "def cah(points):", "def cah(points)")}, 0, "missing-function", "line"),
        ({"tp.py": "import absent_package\n" + RIGHT}, 10, "missing-package", "absent_package"),
        ({"tp.py": "def cah(points, method):\n    pass"}, 0, "no-answer", "method"),
        ({"tp.py": with_cah("import os\nos._exit(3)")}, 0, "stopped", "status 3"),
        ({"tp.zip": zipped({"tp.py": RIGHT, "../tp.py": RIGHT})}, 0, "refused", "outside its folder"),
        ({"tp.zip": zipped({"tp.py": RIGHT, "/tp.py": RIGHT})}, 0, "refused", "outside its folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_teacher_is_told_what_is_no_mathematical_mistake(files, total, flag, words):
    sheet = feedback(files).sheet
    assert (sheet.total, [each.kind for each in sheet.flags]) == (total, [flag])
    assert words in sheet.flags[0].text


def test_an_archive_that_expands_hugely_is_refused():
    part = zipped({"zeros.txt": bytes(30 << 20)})
    assert outcome({"tp.zip": zipped({"tp.py": RIGHT} | {f"{n}.zip": part for n in range(4)})}) == (
        0,
        ["refused"],
    )


@pytest.mark.parametrize(
    "answer",
    [
        "[[10**400] * 4]",
        "[[1e308] * 4] * (len(points) - 1)",
        "'<b>\\x1b[2J\\ud800'",
        "{1: 2}",
        "iter(int, 1)",
        "LOOP",
    ],
)
def test_a_strange_answer_is_only_wrong(answer):
    result = feedback(with_cah(f"return {answer}", "LOOP = []\nLOOP.append(LOOP)"), time_limit=0.3)
    assert result.sheet.total == 0
    assert not result.sheet.has("internal-error")
    assert "<b>" not in result.as_html()
    assert "\x1b" not in result.as_text()
    assert result.as_html().encode()
