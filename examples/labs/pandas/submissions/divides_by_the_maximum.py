import numpy as np
import pandas as pd


def normalisation(df):
    return (df - df.min()) / df.max()


def dist_vect(v1, v2):
    return np.linalg.norm(np.array(v1) - np.array(v2))


def centroide(df):
    return pd.DataFrame([np.mean(df.values, axis=0)], columns=df.columns)


def dist_groupes(df1, df2):
    return dist_vect(centroide(df2), centroide(df1))


def inertie_cluster(df):
    return np.sum(np.square(df.values - centroide(df).values))


def plus_proche(exemple, centres):
    return np.linalg.norm(centres.values - exemple.values, axis=1).argmin()


def affecte_cluster(base, centres):
    numeros = np.array([plus_proche(ligne, centres) for _, ligne in base.iterrows()])
    return {j: list(np.where(numeros == j)[0]) for j in range(len(centres))}


def nouveaux_centroides(base, affectation):
    return pd.concat([centroide(base.iloc[liste]) for liste in affectation.values()])


def kmoyennes(k, base, iter_max):
    centres = base.iloc[np.random.permutation(len(base))[:k]]
    for _ in range(iter_max):
        anciens, groupes = centres, affecte_cluster(base, centres)
        centres = nouveaux_centroides(base, groupes)
        if (anciens.values == centres.values).all():
            break
    return centres, groupes
