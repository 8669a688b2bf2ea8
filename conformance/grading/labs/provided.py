"""Laying the course's own files beside a submission."""

import contextlib
from dataclasses import replace
from pathlib import PurePosixPath

from ..submissions.archives import Entry, Unreadable
from ..submissions.contents import Contents, unpack


def contents_of(files: dict[str, bytes]) -> Contents:
    return unpack([Entry(name, len(data), lambda data=data: data) for name, data in files.items()])


def with_provided(contents: Contents, provided: dict[str, bytes]) -> Contents:
    """A student's own file of the same name comes first. An unchanged one is no work of the student's."""
    if not provided or contents.refusal:
        return contents
    unchanged = set(contents_of(provided).code.values())
    own = {name: code for name, code in contents.code.items() if code not in unchanged}
    laid = replace(contents, code=own, files=dict(contents.files))
    for folder in {PurePosixPath(), *(PurePosixPath(name).parent for name in own)}:
        for name, data in provided.items():
            if not any(str(each / name) in contents.files for each in (folder, *folder.parents)):
                with contextlib.suppress(Unreadable):  # the student has a folder of that name
                    laid.keep(str(folder / name), data)
    return laid
