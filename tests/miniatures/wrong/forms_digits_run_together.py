"""Joins a point's labels without a separator, so (1, 10) and (11, 0) collide."""


def strong_forms(labelings):
    seen, labels = {}, []
    for column in zip(*labelings, strict=False):
        key = "".join(str(label) for label in column)
        labels.append(seen.setdefault(key, len(seen)))
    return labels
