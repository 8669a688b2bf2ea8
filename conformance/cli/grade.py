"""`clusterspec grade` and `clusterspec check`."""

from pathlib import Path

import click

from .outputs import OUTPUT, protect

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
    from ..grading.pool import all_cores
    from ..grading.sandbox.policy import Policy
    from ..grading.submissions.layouts import opened, submissions_among

    if submissions.resolve() == out.resolve():
        raise click.UsageError("--out must be another folder than that of the submissions")
    written = ("grades.csv", "moodle-worksheet.csv", "canvas-gradebook.csv", "moodle-feedback.zip")
    protect([str(gradebook or ""), str(submissions)], *(out / name for name in written))
    lab = read_assignment(assignment)
    own = {path.resolve() for path in (assignment, out, gradebook) if path}
    private = tuple(sorted(map(str, {*own, submissions.resolve()})))
    policy = Policy("none" if no_sandbox else "sandbox", lab.memory_limit, private)
    with opened(submissions, ignored=own) as entries:
        found = submissions_among(entries, submissions, {question.function for question in lab.questions})
        book = read_gradebook(gradebook, lab, found, column) if gradebook else None
        classroom = Classroom(lab, found, out)
        classroom.grade(policy, min(jobs or all_cores(), len(found)), scheduler)
    files = classroom.write(book)

    sheets, kept = list(classroom.sheets.values()), classroom.reused
    flagged = [sheet for sheet in sheets if sheet.flags]
    click.echo(
        f"Submissions: {len(sheets)} ({len(sheets) - kept} graded, {kept} unchanged). "
        f"Full marks: {sum(sheet.total == sheet.out_of for sheet in sheets)}. To look at: {len(flagged)}."
    )
    for sheet in flagged[:MOST_LISTED]:
        click.echo(f"  {sheet.student}: {', '.join(dict.fromkeys(flag.kind for flag in sheet.flags))}")
    if len(flagged) > MOST_LISTED:
        click.echo("  and others, whom the class page lists")
    if book and book.maximum != lab.marks:
        click.echo(f"In {book.file_name}, the marks out of {lab.marks:g} are scaled to {book.maximum:g}.")
    if book and (blank := sum(sheet.is_ungraded for sheet in sheets)):
        click.echo(f"Left blank in {book.file_name}, since their code could not be run: {blank}.")
    click.echo(f"Wrote {', '.join(map(str, files))} and a page for each student in {out / 'feedback'}")


@click.command("check")
@click.argument("assignment", type=FILE)
@click.argument("files", type=ANY, nargs=-1, required=True)
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, help="Another number gives other inputs.")
@click.option("--html", type=OUTPUT, help="Also write a page, with figures and the worked steps.")
def check_command(assignment: Path, files: tuple[Path, ...], seed: int, html: Path | None) -> None:
    """Check your own work against an assignment, before you hand it in.

    FILES are what you will hand in: scripts, a notebook, a folder or a zip. The inputs are of the same kinds
    as your teacher's, but never the same. Your code runs with your rights, as it does under `python`.
    """
    from ...reports.files import write_atomically
    from ..grading.assignment import SEEDS, read_assignment
    from ..grading.sandbox.policy import Policy
    from ..grading.single_submission import mark_alone

    protect([assignment, *files], html=html)
    lab = read_assignment(assignment)
    feedback = mark_alone(lab, SEEDS + seed, list(files), Policy("none", lab.memory_limit))
    if html:
        write_atomically(html, feedback.as_html())
    click.echo(feedback.as_text())
    click.get_current_context().exit(int(feedback.sheet.total < feedback.sheet.out_of))
