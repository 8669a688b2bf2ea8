"""TP : k-moyennes et classification hiérarchique, sur des DataFrames."""

import numpy as np
import pandas as pd


def normalisation(df):
    """Ramène chaque colonne du DataFrame entre 0 et 1."""
    return (df - df.min()) / (df.max() - df.min())


def dist_vect(v1, v2):
    """La distance euclidienne entre deux exemples."""
    return np.sqrt(((v1 - v2) ** 2).sum())


def centroide(df):
    """Le centre de gravité des exemples du DataFrame."""
    return df.mean()


def dist_groupes(df1, df2):
    """La distance entre les centroïdes de deux groupes d'exemples."""
    return dist_vect(centroide(df1), centroide(df2))


def inertie_cluster(df):
    """La somme des carrés des distances des exemples à leur centroïde."""
    centre = centroide(df)
    return sum(dist_vect(df.iloc[i], centre) ** 2 for i in range(len(df)))


def plus_proche(exemple, centres):
    """L'indice du centre le plus proche de l'exemple."""
    return int(np.argmin([dist_vect(exemple, centres.iloc[j]) for j in range(len(centres))]))


def affecte_cluster(base, centres):
    """Un dictionnaire : pour chaque centre, les indices des exemples dont il est le plus proche."""
    affectation = {j: [] for j in range(len(centres))}
    for i in range(len(base)):
        affectation[plus_proche(base.iloc[i], centres)].append(i)
    return affectation


def nouveaux_centroides(base, affectation):
    """Un DataFrame : le centroïde de chaque cluster du dictionnaire."""
    return pd.DataFrame([centroide(base.iloc[indices]) for indices in affectation.values() if indices])


def kmoyennes(k, base, iter_max):
    """Les k-moyennes, depuis k exemples tirés au hasard. Rend les centres et l'affectation."""
    centres, affectation = base.sample(k), None
    for _ in range(iter_max):
        precedente, affectation = affectation, affecte_cluster(base, centres)
        if affectation == precedente:
            break
        centres = nouveaux_centroides(base, affectation)
    return centres, affectation
