from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("mixture")

WRONG = [
    ("would still gain", miniature("mixture_two_iterations")),
    ("only a diagonal", miniature("mixture_diagonal")),
    ("less 1", miniature("mixture_unbiased_covariances")),
    ("always equal", miniature("mixture_equal_proportions")),
    ("does not divide them by n", edited("masses / len(points)", "masses")),
    ("but not their covariance", edited("spreads + 1e-6", "1.5 * spreads + 1e-6")),
    ("in that order", edited("return model", "return *model[1:], model[0]")),
]
