import pytest

from clusterspec import spec


@pytest.mark.parametrize("classes", [None, [0, 0, 1], [[0.5], [1, 2]]])
@pytest.mark.parametrize(
    "check", ["cover", "partition", "hierarchy", "indexed_hierarchy", "stratified_hierarchy"]
)
def test_what_is_no_list_of_classes_is_refused_with_an_example(check, classes):
    with pytest.raises(spec.InputError, match="as in"):
        getattr(spec, f"check_{check}")(classes, 3)
