def normalisation(df):
    return df.apply(lambda colonne: (colonne - colonne.min()) / (colonne.max() - colonne.min()))


def dist_vect(v1, v2):
    return sum((a - b) ** 2 for a, b in zip(v1, v2, strict=True))


def centroide(df):
    return df.median()


def plus_proche(exemple, centres):
    ecarts = [dist_vect(exemple, centres.iloc[j]) for j in range(len(centres))]
    return ecarts.index(min(ecarts))
