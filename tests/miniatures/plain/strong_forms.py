def strong_forms(labelings):
    forms, labels = {}, []
    for i in range(len(labelings[0])):
        key = tuple(labelings[run][i] for run in range(len(labelings)))
        if key not in forms:
            forms[key] = len(forms)
        labels.append(forms[key])
    return labels
