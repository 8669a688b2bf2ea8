from clusterspec.spec.core.wording import Group, Point, Sentence


def test_a_sentence_names_objects_and_tells_close_numbers_apart():
    sentence = Sentence("{x} in {a}: {inner}", x=Point(1), a=Group([2, 0]), inner=Sentence("{y}", y=Point(2)))
    assert sentence.say("abc") == "b in {a, c}: c"
    assert str(Sentence("{a}", a=Group(range(8)))) == "{0, 1, 2, 3, 4, 5, 6, 7}"
    assert str(Sentence("{a}", a=Group(range(9)))) == "{0, 1, 2, 3, 4, 5, 6, 7, … +1}"
    assert str(Sentence("{x} {y}", x=1 / 3, y=1 / 3 + 1e-8)) == "0.33333333 0.33333334"
