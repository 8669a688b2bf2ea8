"""What a console or a report puts around a table, and is copied along with it."""

import re

MARKDOWN_RULE = re.compile(r"(?m)^[ :]*-*[ :]*\|[ :]*-[-|: ]*$")  # under the header
OPENINGS = (
    r"(>|>>>) [a-z].*(?=\n[^>])",  # the command, after the prompt of R or Python
    r"Clustering vector:",  # as R prints a kmeans object
    r"[\w ]{0,40}(labels|étiquettes)_? ?[:=](?=\s*\[)",
)
CLOSINGS = (
    r">",  # R's prompt
    r"(\d+ )?Levels:.*",  # under a factor
    r"Metric : .*\nNumber of objects : .*",  # under the table of R's daisy
    r'attr\(,"scaled:\w+"\)(?s:.*)',  # under the table of R's scale
    r"(Name: .*, )?dtype: \w+",  # under a series of pandas
    r'"?(This is a dissimilarity matrix|Il s.agit d.une matrice de dissimilarité)\W*',  # SPSS
    r'"?Sources? ?: ?[^\W\d].*',
)
OPENING = re.compile(rf"(?i)\A({'|'.join(OPENINGS)})")
CLOSING = re.compile(rf"\n({'|'.join(CLOSINGS)})\s*\Z")


def undecorated(text: str) -> str:
    """Each line keeps its number, so that an error can give it."""
    if text.startswith("```"):
        text = re.sub(r"(?m)^```.*", "", text)
    if text.startswith("## ") and not re.search(r"(?m)^(?!##|\s*$)", text):  # as R Markdown shows results
        text = re.sub(r"(?m)^## ?", "", text)
    text = OPENING.sub("", text, count=1)
    while closing := CLOSING.search(text, max(0, len(text) - 10_000)):
        text = text[: closing.start()]
    if MARKDOWN_RULE.search(text[:10_000]):
        return MARKDOWN_RULE.sub("", text).replace("|", "\t")
    if "[,1]" in text[:1000] or "[1,]" in text[:1000]:  # they become V1 and 1, in the same width
        text = re.sub(r"\[,(\d+)\]", lambda found: f"V{found[1]}".rjust(len(found[0])), text)
        return re.sub(r"(?m)^ *\[(\d+),\]", lambda found: found[1].ljust(len(found[0])), text)
    return text
