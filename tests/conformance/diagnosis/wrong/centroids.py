from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("centroids")


def giving(center):
    return edited("p @ x / p.sum()", center)


WRONG = [
    ("order in which the clusters appear", miniature("centroids_in_order_of_appearance")),
    ("rows and columns are swapped", edited("np.array(centers)", "np.array(centers).T")),
    ("erratum E1", miniature("e1_centroid_not_divided")),
    ("median of each cluster", giving("np.median(x, axis=0)")),
    ("without dividing", giving("x.sum(axis=0)")),
    ("size, not by its weight", giving("p @ x / len(x)")),
    ("one more than", giving("x.sum(axis=0) / (len(x) + 1)")),
    ("number of columns", giving("x.sum(axis=0) / len(x[0])")),
    ("middle of each cluster's range", giving("(x.min(axis=0) + x.max(axis=0)) / 2")),
    ("with no axis", giving("x.mean() + 0 * x[0]")),
    ("first point of each", giving("x[0]")),
    ("last point of each", giving("x[-1]")),
    ("keeps only the last point", giving("x[-1] / len(x)")),
    ("squares the weights", giving("p**2 @ x / (p**2).sum()")),
    ("weights are unequal", giving("p**3 @ x / (p**3).sum()")),
    ("a cluster has a single point", giving("p @ x / p.sum() + 0 * x[1]")),
    ("clusters differ in size", giving("p @ x / p.sum() + np.zeros(len(x)) @ np.zeros(sum(labels == 0))")),
    ("leaves out the last cluster", edited("labels.max() + 1", "labels.max()")),
]
