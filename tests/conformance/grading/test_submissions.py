"""Who handed in what."""

import unicodedata
import zipfile

import pytest

from clusterspec.conformance.grading.submissions.contents import unpack
from clusterspec.conformance.grading.submissions.layouts import opened, submissions_among
from tests.conformance.grading.lab import RIGHT, write, zipped


def read(path):
    """Each student's files of code, or else why there is none."""
    with opened(path, set()) as entries:
        found = {each.label: unpack(each.entries) for each in submissions_among(entries, path, {"cah"})}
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
