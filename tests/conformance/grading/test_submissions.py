"""Who handed in what."""

import os
import unicodedata
import zipfile

import pytest

from clusterspec.conformance.grading.submissions.contents import unpack
from clusterspec.conformance.grading.submissions.layouts import opened, submissions_among
from clusterspec.spec import InputError
from tests.conformance.grading.lab import RIGHT, write, zipped


def read(path, layout=None):
    """Each student's files of code, or else why there is none."""
    with opened(path, set()) as entries:
        found = {
            each.label: unpack(each.entries)
            for each in submissions_among(entries, path, {"cah", "kmeans"}, layout)
        }
    return {
        label: list(contents.code) or str(contents.refusal or [*map(str, contents.unreadable)])
        for label, contents in found.items()
    }


@pytest.fixture(params=["folder", "zip", "zipped folder", "zipped twice over"])
def download(request, tmp_path):
    def make(names):
        if request.param == "folder":
            return read(write(tmp_path, dict.fromkeys(names, RIGHT)))
        prefix = {"zip": "", "zipped folder": "TP 3/", "zipped twice over": "./2027/TP 3/"}[request.param]
        clutter = dict.fromkeys([f"__MACOSX/{prefix}._a.py", f"{prefix}.DS_Store"], "\0")
        files = {prefix + name: RIGHT for name in names} | clutter
        return read(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip")

    return make


def test_a_file_or_a_folder_for_each_student(download):
    names = [
        "Zoé Martin.py",
        "j.r. doe.py",
        "tp_1_2_x.py",
        "bo/tp.py",
        "bo/lib/a.py",
        "bo/.git/b.py",
        "cy.pdf",
    ]
    assert download([unicodedata.normalize("NFD", name) for name in names]) == {
        "bo": ["lib/a.py", "tp.py"],
        "cy": "[]",
        "j.r. doe": ["j.r. doe.py"],
        "tp_1_2_x": ["tp_1_2_x.py"],
        "Zoé Martin": ["Zoé Martin.py"],
    }


def test_a_stray_note_beside_the_folder_of_the_class(tmp_path):
    files = {f"export/{name}_{id}_assignsubmission_file/tp.py": RIGHT for name, id in (("Al", 1), ("Bo", 2))}
    write(tmp_path, {"class.zip": zipped(files | {"README.txt": "notes"})})
    assert read(tmp_path / "class.zip") == {"Al": ["tp.py"], "Bo": ["tp.py"], "README": "[]"}


def test_canvas_groups_with_underscores(download):
    names = [
        "group_1_4027_1008_tp.py",
        "group_2_LATE_4028_1009_tp.py",
        "team_a_4029_1010_1_tp.py",
        "al_7_12_tp.py",
    ]
    assert download(names) == {
        "al": ["tp.py"],
        "group_1": ["tp.py"],
        "group_2": ["tp.py"],
        "team_a": ["1_tp.py"],
    }


def test_moodles_layouts(download):
    assert download(
        [
            "Zoé Martin_123_assignsubmission_file/tp.py",
            "Zoé Martin_123_assignsubmission_onlinetext/onlinetext.html",
            "Zoé Martin_124_assignsubmission_file_/sub/tp.py",
            "Al B_7_assignsubmission_file_my_tp.py",
            "Al B_7_assignsubmission_file_tools.py",
            "Participant_9_assignsubmission_file/tp.py",
            "Default group_assignsubmission_file/tp.py",
        ]
    ) == {
        "Al B": ["my_tp.py", "tools.py"],
        "Default group": ["tp.py"],
        "Participant 9": ["tp.py"],
        "Zoé Martin 123": ["tp.py"],
        "Zoé Martin 124": ["sub/tp.py"],
    }


def test_canvass_layout(download):
    assert download(
        [
            "martinzoé_4021_99812_tp.py",
            "martinzoé_4021_99813_2_tools.py",
            "doejo_LATE_4022_99814_tp-1.py",
            "LATE_anon_x7Kq2_99815_tp.py",
            "roeal_4023_text.html",
        ]
    ) == {"anon_x7Kq2": ["tp.py"], "doejo": ["tp-1.py"], "martinzoé": ["2_tools.py", "tp.py"], "roeal": "[]"}


def test_a_class_of_one_keeps_its_name(download):
    assert download(["Al B_7_assignsubmission_file/tp.py"]) == {"Al B": ["tp.py"]}


def test_one_folder_is_one_student(tmp_path):
    assert read(write(tmp_path, {"al/tp.py": RIGHT, "al/tools.py": ""})) == {"al": ["tools.py", "tp.py"]}


def test_one_folder_with_a_file_for_each_question_is_one_student(tmp_path):
    write(tmp_path, {"al/tree.py": "def cah(X): ...", "al/means.py": "def kmeans(X, k): ..."})
    assert read(tmp_path) == {"al": ["means.py", "tree.py"]}


@pytest.mark.parametrize("is_zipped", [False, True])
def test_one_folder_with_two_answers_to_a_question_has_two_readings(tmp_path, is_zipped):
    files = {"al/tp.py": RIGHT, "al/tp-final.py": RIGHT}
    path = (
        write(tmp_path, {"class.zip": zipped(files)}) / "class.zip" if is_zipped else write(tmp_path, files)
    )
    with pytest.raises(InputError, match="--layout one-student, or --layout plain"):
        read(path)
    assert (list(read(path, "one-student")), list(read(path, "plain"))) == (["al"], ["tp", "tp-final"])


@pytest.mark.parametrize("pattern", ["TP_3_220{0}_{1}.py", "{1}_3_2027_tp.py", "my lab_3_220{0}_{1}.py"])
def test_names_that_canvas_cannot_have_written_are_plain(download, pattern):
    names = [pattern.format(*each) for each in enumerate(["al", "bo", "cy"])]
    assert list(download(names).values()) == [[name] for name in names]


@pytest.mark.parametrize("third", ["tp_3_2203_cy.py", "td_4_2203_cy.py"])
def test_names_that_canvas_may_have_written_have_two_readings(tmp_path, third):
    write(tmp_path, dict.fromkeys(["tp_3_2201_al.py", "tp_3_2202_bo.py", third], RIGHT))
    with pytest.raises(InputError, match="--layout canvas, or --layout plain"):
        read(tmp_path)
    assert len(read(tmp_path, "plain")) == 3
    assert read(tmp_path, "canvas")["tp"][:2] == ["al.py", "bo.py"]


@pytest.mark.parametrize("encoding", ["latin-1", "cp850"])
def test_names_in_an_old_encoding_stay_apart(tmp_path, encoding):
    packed = zipped({"Ren1.py": RIGHT, "Ren2.py": RIGHT})
    (tmp_path / "class").mkdir()
    for mark, name in ((b"Ren1", "René"), (b"Ren2", "Renè")):
        packed = packed.replace(mark, name.encode(encoding))
        (tmp_path / "class" / os.fsdecode(f"{name}.py".encode(encoding))).touch()
    write(tmp_path, {"class.zip": packed})
    assert list(read(tmp_path / "class.zip")) == list(read(tmp_path / "class")) == ["Renè", "René"]


def test_files_whose_names_read_the_same_are_both_kept(download):
    names = [unicodedata.normalize(form, "al/é.py") for form in ("NFC", "NFD")]
    assert download([*names, "bo.py"])["al"] == ["é (2).py", "é.py"]


def test_a_path_that_escapes_costs_its_owner_alone(tmp_path):
    files = dict.fromkeys(
        ["al/tp.py", "bo/tp.py", "bo/../al/tp.py", "../x.py", "/y.py", "cy\\..\\..\\z.py"], RIGHT
    )
    found = read(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip")
    assert found.pop("al") == ["tp.py"]
    assert sorted(found) == ["../x.py", "/y.py", "bo", "cy"]
    assert all("outside its folder" in why for why in found.values())


def test_a_link_is_not_followed_and_an_empty_folder_is_not_dropped(tmp_path):
    write(tmp_path, {"al.py": RIGHT})
    (tmp_path / "bo.py").symlink_to(tmp_path / "al.py")
    (tmp_path / "cy").mkdir()
    assert read(tmp_path) == {"al": ["al.py"], "bo": "['bo.py is a link, not a file']", "cy": "[]"}


def test_utf8_names_are_read_from_a_zip_that_does_not_declare_them(tmp_path):
    packed = zipped({"Zo__.py": RIGHT, "al.py": RIGHT}).replace(b"Zo__", "Zoé".encode())
    assert list(read(write(tmp_path, {"class.zip": packed}) / "class.zip")) == ["al", "Zoé"]


def test_a_damaged_member_costs_its_owner_alone(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        archive.writestr("al.py", RIGHT)
        archive.writestr("bo.py", "intact")
    path.write_bytes(path.read_bytes().replace(b"intact", b"broken"))
    assert read(path) == {"al": ["al.py"], "bo": "['bo.py is damaged, or needs a password']"}
