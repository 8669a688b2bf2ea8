"""The words by which English and French files say what a column or a row holds."""

import re
import unicodedata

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
YEAR = re.compile(r"years?|annees?|date")
WEIGHT = re.compile(r"weights?|poids|ponderations?|mass|masse|[pw]")
SIZE = re.compile(r"(.* )?(size|count|taille|effectif)s?|n")
STEP = re.compile(r"step|etape|iteration|no|(next )?stage.*")
NOISE = re.compile(r"(points? (de )?)?(noise|bruit|outliers?|aberrants?|isoles?|unclustered)( .*)?")
TOTALS = re.compile(
    r"(grand )?(totals?|totaux|sum|means?|averages?|moyennes?)( generale?)?"
    r"|ecarts? types?|standard deviation|std|variances?|mediane?"
)
MAYBE_TOTALS = re.compile(r"(.* )?(total|somme|mean|average|moyenne|ensemble|all|overall)( .*)?")
COEFFICIENTS = re.compile(r"coef(f|ficient)?s?|ponderations?|bareme")
EXTREMES = re.compile(r"(min|max)(imum)?")  # Max may be a person, so these alone prove nothing
MEMBERS = re.compile(r"members|membres|points|elements|individus|objec?ts|composition")
ABOUT_SIMILARITY = re.compile(
    r"(?!.*\b(dist|dissim)).*\b(similarit|similitude|correlation|ressemblance|jaccard|cosin[eu]).*"
)
MISSING = re.compile(r'[-+]?(nan?|n/a|n\.?d\.?|null|none|inf(inity)?|\?+|""|#[a-z/0]+[!?]?|)', re.IGNORECASE)


def is_title(words: re.Pattern[str], title: str) -> bool:
    """Match a title whatever its case, accents and punctuation. CustomerID is two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).replace("°", "o").replace("#", "no")
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced[:80])).lower()
    return bool(words.fullmatch(" ".join(re.findall(r"[^\W_]+", plain))))
