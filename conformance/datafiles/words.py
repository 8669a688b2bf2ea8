"""The words by which English and French files say what a column or a row holds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

NAME = re.compile(r"(.* )?(id|identifi(er|ant)|name|nom|prenom|matricule)|id .*")  # whatever its cells hold
IDENTIFIER = re.compile(
    rf"{NAME.pattern}|(no|numero|nom) .*|unnamed 0|uid|ref|reference|key"
    r"|(no|num|numero|index|code|row|rownames|ligne|obs|observation|objec?t|individu|point|item|sample"
    r"|student|etudiant|eleve|patient|subject|sujet|city|ville|country|pays|state)( no| number| code)?"
)
CLASS = re.compile(r"(.* )?(cluster|class|classe|label|group|groupe|etiquette|species|espece|target)s?")
AXIS = re.compile(r"[yz]|[xv] ?\d+|\d+")
HEIGHT = re.compile(
    r"(.* )?(height|hauteur|dist|distance|dissimilarit[ye]|level|niveau|indice|delta|coefficient)s?|h|d"
)
SIMILARITY = re.compile(r"(.* )?(sim|similarit[ye]|similitude|corr?|correlation|identity)s?")
WEIGHT = re.compile(r"weights?|poids|ponderations?|mass|masse|[pw]")
SIZE = re.compile(r"(.* )?(size|count|taille|effectif)s?|n")
STEP = re.compile(r"step|etape|iteration|no|(next )?stage.*")
NOISE = re.compile(r"(noise|bruit|outliers?)( .*)?")
TOTALS = re.compile(r"(grand )?(total|totals|totaux|sum|somme|mean|average|moyenne)( generale?)?")
MISSING = re.compile(r"[-+]?(nan?|n/a|n\.?d\.?|null|none|inf(inity)?|\?+|" "|#[a-z/0]+[!?]?|)", re.IGNORECASE)
ESCAPES = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
METHOD_SYNONYMS = {
    "gmm": "em",
    "k-means": "kmeans",
    "k-medoids": "kmedoids",
    "mixture": "em",
    "pam": "kmedoids",
    "mcquitty": "weighted",
    "prim": "mst",
    "upgma": "average",
    "ward.d": "ward",
    "ward.d2": "ward",
    "wpgma": "weighted",
}


def method_meant(word: str) -> str:
    """Our name for a method that R or a textbook calls otherwise."""
    name = word.lower().replace("_", "-")
    return METHOD_SYNONYMS.get(name, name)


def text_of(cell: Any) -> str:
    """A cell as one line that is safe to print."""
    text = str(cell) if isinstance(cell, str) else f"{cell:.15g}"
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", ESCAPES.sub(" ", text))
    return " ".join(text.split())


def is_title(words: re.Pattern[str], title: str) -> bool:
    """Match a title whatever its case, accents and punctuation. CustomerID is two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).replace("°", "o").replace("#", "no")
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced[:80])).lower()
    return bool(words.fullmatch(" ".join(re.findall(r"[^\W_]+", plain))))


def key_of(name: str) -> str:
    """What two spellings of a name share. One that looks like a formula is saved behind an apostrophe."""
    return name.removeprefix("'").casefold()


def listed(words: Sequence[str], most: int = 12) -> str:
    hidden = len(words) - most
    return ", ".join(words[:most]) + (f", … +{hidden}" if hidden > 0 else "")


def distinct_names(cells: Iterable[Any]) -> list[str]:
    """A name that is missing or shared is completed with the point's rank."""
    names = [text_of(cell) for cell in cells]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name}#{rank}" for rank, name in enumerate(names, start=1)
    ]
