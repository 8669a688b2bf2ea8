"""What other programs call our methods."""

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
