"""Submissions in R."""

import pytest

from clusterspec.conformance.grading.sandbox.faults import Fault, MachineFault, MissingPackage
from tests.conformance.grading.lab import KMEANS, edited, feedback, outcome
from tests.conformance.grading.programs import answer, jupyter, running, said
from tests.support import require

pytestmark = pytest.mark.slow

AVERAGE = """
cah <- function(points) {
  clusters <- as.list(seq_len(nrow(points)))
  ids <- -seq_along(clusters)
  d <- as.matrix(dist(points))
  diag(d) <- Inf
  tree <- list(merge = NULL, height = NULL)
  while (length(ids) > 1) {
    pair <- which(d == min(d), arr.ind = TRUE)[1, ]
    sizes <- lengths(clusters[pair])
    joined <- (colSums(sizes * d[pair, ]) / sum(sizes))[-pair]
    tree <- list(merge = rbind(tree$merge, ids[pair]), height = c(tree$height, min(d)))
    d <- rbind(cbind(d[-pair, -pair], joined), c(joined, Inf))
    clusters <- c(clusters[-pair], list(unlist(clusters[pair])))
    ids <- c(ids[-pair], nrow(tree$merge))
  }
  tree
}
"""
ACCIDENTS = """
rm(list = ls())
setwd("C:/Users/me")
install.packages("factoextra")
data <- read.csv(file.choose())
Question 3 : l'algorithme converge.
oops(
x <- readline("How many? ")
while (TRUE) print(f(1))
quit()
"""


@pytest.fixture(autouse=True)
def _r():
    require("Rscript")


def test_a_right_function_has_full_marks_and_a_wrong_one_its_mistake():
    assert outcome({"tp.R": AVERAGE}, max_size=8) == (10, [])
    [mark] = feedback({"tp.R": edited(AVERAGE, "lengths(clusters[pair])", "c(1, 1)")}, max_size=8).sheet.marks
    assert 0 < mark.earned <= 5
    assert mark.mistake


def test_handing_the_job_over_is_seen_and_comparing_is_not_held_against():
    handed_over = "tree <- stats::hclust\ncah <- function(x) tree(dist(x), 'average')"
    assert outcome({"tp.R": handed_over}, max_size=8) == (0, ["ready-made"])
    assert outcome({"tp.R": handed_over}, max_size=8, allow="stats::hclust") == (10, [])
    check = "  stopifnot(all.equal(tree$height, hclust(dist(points), 'average')$height))\n  tree\n}"
    assert outcome({"tp.R": edited(AVERAGE, "  tree\n}", check)}, max_size=8) == (10, [])
    assert outcome({"tp.R": "kmeans <- function(x, k) stats::kmeans(x, k)"}, KMEANS) == (0, ["ready-made"])


ONE, TWO, F = "helper <- function() 1", "helper <- function() 2", "f <- function(x) helper()"
DRAWS = "f = function(x) {\nplot(x); png('a.png'); print(x); dev.off(); 1\n}"
THROUGH_OTHERS = """
store <- new.env()
fill <- function() store$k <- 1
fill()
g <- function(x) UseMethod("g")
g.default <- function(x) store$k
"""
IN_R = {"kernelspec": {"language": "R"}}


@pytest.mark.parametrize(
    "files",
    [
        {"tp.R": ACCIDENTS + DRAWS + ACCIDENTS},
        {"a/tp.R": f"source('C:\\\\me\\\\Tools.R')\n{F}", "tools.R": f"{ONE}\nstop('demonstration')"},
        {
            "tp.R": "one <- scan('one.txt')\nset <- function() K <<- one\nset()\nf <- \\(x, k = K) k",
            "one.txt": "1",
        },
        {"tp.Rmd": f"```{{r}}\n{ONE}\n{F}\n```\n```{{r, eval=FALSE}}\n{TWO}\n```"},
        {
            "tp.ipynb": jupyter(
                ONE, F, "helper <- helper()", "f <- function(x) {\n# To do\n}", "rm(f)", **IN_R
            )
        },
        {"tp.ipynb": jupyter(ONE, F, "f(0)", TWO, **IN_R)},
        {"tp.ipynb": jupyter(ONE, F, TWO, "g <- function() helper()", **IN_R)},
        {"tp.R": f"{THROUGH_OTHERS}\nf <- function(x) parallel::mclapply(1, 'g', mc.cores = 2)[[1]]"},
        {"tp.ipynb": jupyter(TWO, F, ONE, **IN_R)},
    ],
    ids=lambda files: " ".join(files),
)
def test_a_function_is_loaded_as_its_author_used_it(files):
    with running(files) as program:
        assert (said(program), program.accidents) == (1, {})


def test_a_statement_that_hangs_is_left_out():
    with running({"tp.R": "K <- 1\nrepeat K <- 2\nf <- function(x) K"}, time_limit=0.3) as program:
        assert (said(program), list(program.accidents)) == (1, ["tp.R, line 2"])


@pytest.mark.parametrize(
    "body, words",
    [
        ("repeat x <- x + 1", "it was still running after 0.5 s, at tp.Rmd, line 4"),
        ("x[9, 9]", "Error: subscript out of bounds (tp.Rmd, line 4)"),
        ("numeric(1e9)", "used up its 256 MB"),
        ("base::quit(status = 137)", "status 137"),
        ("f(x)", "Error: "),
        ("readLines(SECRET)", "cannot open"),
        ("system('echo 1', intern = TRUE)", "cannot popen"),
    ],
)
def test_a_failure_is_told_with_its_cause(body, words, tmp_path):
    (tmp_path / "secret").write_text("1")
    body = body.replace("SECRET", repr(str(tmp_path / "secret")))
    assert words in answer(
        {"tp.Rmd": f"Text\n```{{r}}\nf <- function(x) {{\n{body}\n}}\n```"}, time_limit=0.5
    )


def test_only_a_package_that_the_function_needs_is_missed():
    with running({"tp.R": "library(absent)\nf <- function(x) 1"}) as program:
        assert (said(program), program.missing_packages) == (1, ["absent"])
    for source in ("f <- function(x) absent::g(x)", "require(absent)\nf <- function(x) g(x)"):
        with pytest.raises(MissingPackage, match="absent"):
            answer({"tp.R": source})


def test_the_same_file_gives_the_same_answer():
    source = "f <- function(x) { set.seed(NULL); c(runif(1), Sys.time(), Sys.getpid(), proc.time()[3]) }"
    first = answer({"tp.R": source})
    assert (len(first), first) == (4, answer({"other.R": source}))


def test_what_the_teacher_lacks_is_no_mark(monkeypatch, tmp_path):
    with pytest.raises(Fault, match="adapter is in Python"):
        answer({"tp.R": F}, adapter="def adapter(f, points): return f(points)")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MachineFault, match="R is not installed"):
        answer({"tp.R": F})


def test_an_idiom_that_breaks_only_on_one_column_costs_nothing():
    question = {"function": "f", "operation": "centroids", "arguments": ["points", "labels", "k"]}
    source = "f <- function(x, g, k) t(sapply(1:k, function(j) colMeans(x[g == j, , drop = FALSE])))"
    marked = feedback({"tp.R": source}, question)
    assert marked.sheet.total == 10 and "points of one column" in marked.as_text()
    assert outcome({"tp.R": source}, question, graded=["tiny-sizes"])[0] <= 5
    assert 3.5 <= outcome({"tp.R": edited(source, ", drop = FALSE", "")}, question)[0] <= 5


def test_so_does_one_that_breaks_on_some_inputs_of_one_column():
    question = {"function": "f", "operation": "class_dissimilarity", "arguments": ["points", "a", "b"]}
    source = """
        g <- function(x, i) if (length(i) == 1) x[i, ] else colMeans(x[i, ])
        f <- function(x, a, b) sqrt(sum((g(x, a) - g(x, b))^2))
    """
    assert outcome({"tp.R": source}, question, method="centroid")[0] == 10


def test_centers_are_numbered_as_r_numbers_them():
    question = {"function": "f", "operation": "assign", "arguments": ["points", "centers"], "columns": 2}
    source = "f <- function(x, m) apply(x, 1, function(p) which.min(abs(m[, 1] - p[1])))"
    assert "center 1: (" in feedback({"tp.R": source}, question).sections[0].working.as_text()
