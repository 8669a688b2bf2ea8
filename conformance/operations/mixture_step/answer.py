"""A mixture, as an answer."""

from typing import Any

import numpy as np

from ....spec.beyond.gaussians import Mixture, read_mixture
from ....spec.core.arrays import Floats
from ...cases import Case
from ..core import answers, r_forms

NAMES_IN_R = (r"prop\w*|pro|pi|weights|poids", rf"mu|{r_forms.CENTERS}", r"cov\w*|sigmas?|variances?")


class Parameters(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> Mixture:
        k = case.cluster_count or len(case.arguments["means"])
        return read_mixture(answer, k, case.arguments["points"].shape[1])

    def from_r(self, answer: Any, case: Case) -> Any:
        """The covariances are a list of matrices."""
        parts, columns = r_forms.unnamed(answer, *NAMES_IN_R), case.arguments["points"].shape[1]
        if not isinstance(parts, list) or len(parts) != 3:
            return parts
        matrices = parts[2].values() if isinstance(parts[2], dict) else r_forms.vector(parts[2])
        covariances = [r_forms.rows(each, columns) for each in matrices]
        return [r_forms.vector(parts[0]), r_forms.rows(parts[1], columns), covariances]

    def reals(self, answer: Mixture) -> Floats:
        return np.append(answer.means, answer.covariances)

    def drawn(self, answer: Mixture) -> dict[str, Any]:
        return {"centers": answer.means, "covariances": answer.covariances}


PARAMETERS = Parameters("(proportions, means, covariances), of shapes k, k×d and k×d×d")
