def is_true(sentence, subject):
    return None
