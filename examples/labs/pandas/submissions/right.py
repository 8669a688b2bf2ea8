import math
import random

import pandas as pd


def normalisation(df):
    resultat = df.copy()
    for colonne in df.columns:
        bas, haut = min(df[colonne]), max(df[colonne])
        resultat[colonne] = (df[colonne] - bas) / (haut - bas) if haut > bas else 0.0
    return resultat


def dist_vect(v1, v2):
    return math.dist(v1, v2)


def centroide(df):
    return df.sum() / len(df)


def dist_groupes(df1, df2):
    return math.dist(df1.mean(), df2.mean())


def inertie_cluster(df):
    total, g = 0, centroide(df)
    for i in range(df.shape[0]):
        total += dist_vect(g, df.iloc[i]) ** 2
    return total


def plus_proche(exemple, centres):
    meilleur, record = None, math.inf
    for j in range(centres.shape[0]):
        d = dist_vect(centres.iloc[j], exemple)
        if d <= record:
            meilleur, record = j, d
    return meilleur


def affecte_cluster(base, centres):
    u = {}
    for i in range(base.shape[0]):
        u.setdefault(plus_proche(base.iloc[i], centres), []).append(i)
    return u


def nouveaux_centroides(base, affectation):
    lignes = []
    for j in sorted(affectation):
        lignes.append(list(centroide(base.iloc[affectation[j]])))
    return pd.DataFrame(lignes, columns=base.columns)


def kmoyennes(k, base, iter_max):
    g = base.iloc[random.sample(range(len(base)), k)].reset_index(drop=True)
    while iter_max > 0:
        u = affecte_cluster(base, g)
        suivants = nouveaux_centroides(base, u)
        if suivants.equals(g):
            break
        g, iter_max = suivants, iter_max - 1
    return g, u
