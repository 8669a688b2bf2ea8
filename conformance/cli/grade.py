"""`clusterspec grade` and `clusterspec check`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .outputs import OUTPUT, protect

if TYPE_CHECKING:
    from ...reports.grading.record import Marksheet
    from ..grading.platforms.gradebooks import Gradebook
    from ..grading.results.publishing import Published
    from ..grading.submissions.layouts import Layout

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
ANY = click.Path(exists=True, path_type=Path)
MOST_LISTED = 15


@click.command("grade")
@click.argument("assignment", type=FILE)
@click.argument("submissions", type=ANY)
@click.option(
    "--out",
    default="results",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the results go. What is graded there already is not graded again.",
)
@click.option(
    "--gradebook", "--worksheet", type=FILE, help="Moodle's worksheet or Canvas's gradebook, to fill in."
)
@click.option("--column", metavar="TITLE", help="This assignment's column in Canvas's gradebook.")
@click.option(
    "--layout",
    type=click.Choice(["plain", "canvas", "one-student"]),
    help="Whose files SUBMISSIONS holds, if it can be read in two ways. plain: a file or folder a student.",
)
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 512),
    metavar="N",
    help="Submissions at once; one a core by default.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--no-sandbox", is_flag=True, help="Run the students' code with all your rights.")
def grade_command(
    assignment: Path,
    submissions: Path,
    out: Path,
    gradebook: Path | None,
    column: str | None,
    layout: "Layout | None",
    jobs: int | None,
    scheduler: str | None,
    no_sandbox: bool,
) -> None:
    """Grade a class, and write each student's feedback.

    SUBMISSIONS is Moodle's or Canvas's download, or any folder or zip with one file or folder a student.
    """
    from ..grading.assignment import read_assignment
    from ..grading.classroom import Classroom
    from ..grading.platforms.gradebooks import read_gradebook
    from ..grading.platforms.matching import require_a_match
    from ..grading.pool import all_cores, on_cluster, on_cores
    from ..grading.results.publishing import publish
    from ..grading.results.review import OWN_FILES, Review
    from ..grading.sandbox.policy import Policy
    from ..grading.submissions.layouts import opened, submissions_among

    if submissions.resolve() == out.resolve():
        raise click.UsageError("--out must be another folder than that of the submissions")
    protect([gradebook, submissions], *(out / name for name in OWN_FILES))
    lab = read_assignment(assignment)
    book = read_gradebook(gradebook, lab, column) if gradebook else None
    own = {path.resolve() for path in (assignment, out, gradebook, lab.files.solution) if path}
    private = tuple(sorted(map(str, {*own, submissions.resolve()})))
    policy = Policy("none" if no_sandbox else "sandbox", lab.memory_limit, private)
    with opened(submissions, ignored=own) as entries:
        found = submissions_among(
            entries, submissions, {name for each in lab.questions for name in each.functions}, layout
        )
        if book and gradebook:
            require_a_match(book, found, gradebook)
        Review(lab, found, book, out)  # refuses a bad line now, and not after minutes of grading
        classroom = Classroom(lab, found, out)
        with on_cluster(scheduler) if scheduler else on_cores(min(jobs or all_cores(), len(found))) as pool:
            classroom.grade(policy, pool)
        sheets, pairs = classroom.results()
    # The teacher may have typed more meanwhile.
    published = publish(Review(lab, found, book, out), sheets, classroom.explanations, pairs)

    _list_students(published.sheets, len(found), classroom.reused)
    if book:
        _advise_on_upload(book, published.sheets, lab.marks)
    _list_files(published, out)


def _list_students(sheets: "list[Marksheet]", submissions: int, reused: int) -> None:
    flagged = [sheet for sheet in sheets if sheet.flags]
    full = sum(sheet.total >= sheet.out_of for sheet in sheets)
    click.echo(
        f"Submissions: {submissions} ({submissions - reused} graded, {reused} unchanged). "
        f"Full marks: {full}. To look at: {len(flagged)}."
    )
    for sheet in flagged[:MOST_LISTED]:
        click.echo(f"  {sheet.student}: {', '.join(dict.fromkeys(flag.kind for flag in sheet.flags))}")
    if len(flagged) > MOST_LISTED:
        click.echo("  and others, whom the class page lists")


def _advise_on_upload(book: "Gradebook", sheets: "list[Marksheet]", out_of: float) -> None:
    if book.maximum != out_of:
        click.echo(f"In {book.file_name}, the marks out of {out_of:g} are scaled to {book.maximum:g}.")
    if waiting := sum(sheet.is_ungraded for sheet in sheets):
        click.echo(f"Not graded, so left as they were in {book.file_name}: {waiting}.")
    if book.platform == "moodle":
        click.echo("When you upload it, allow Moodle to update records that were modified more recently.")


def _list_files(published: "Published", out: Path) -> None:
    if published.removed:
        listed = ", ".join(published.removed[:MOST_LISTED])
        click.echo(f"Removed as out of date: {listed}{', ...' if published.removed[MOST_LISTED:] else ''}")
    if published.earlier:
        click.echo(f"The files that were changed by hand are saved in {published.earlier}")
    files = ", ".join(map(str, published.files))
    click.echo(f"Wrote {files} and a page for each student in {out / 'feedback'}")


@click.command("check")
@click.argument("assignment", type=FILE)
@click.argument("files", type=ANY, nargs=-1, required=True)
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, help="Another number gives other inputs.")
@click.option("--html", type=OUTPUT, help="Also write a page, with figures and the worked steps.")
def check_command(assignment: Path, files: tuple[Path, ...], seed: int, html: Path | None) -> None:
    """Check your own work against an assignment, before you hand it in.

    FILES are what you will hand in: scripts, a notebook, a folder or a zip. The inputs are of the same kinds
    as your teacher's, but never the same. It runs in the same sandbox, if this system has one.
    """
    from ...reports.files import write_atomically
    from ..grading.assignment import SEEDS, read_assignment
    from ..grading.labs.solution import falling_short
    from ..grading.sandbox.confinement import strongest_isolation
    from ..grading.sandbox.policy import Policy
    from ..grading.single_submission import mark_alone

    protect([assignment, *files], html=html)
    lab = read_assignment(assignment)
    policy = Policy(strongest_isolation(), lab.memory_limit, (str(assignment.resolve()),))
    if policy.isolation == "none":
        click.echo("This system has no sandbox: the code runs with all your rights.", err=True)
    feedback = mark_alone(lab, SEEDS + seed, list(files), policy)
    if html:
        write_atomically(html, feedback.as_html())
    click.echo(feedback.as_text())
    click.get_current_context().exit(int(bool(falling_short(feedback))))
