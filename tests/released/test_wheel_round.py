"""`.ci/wheel` also runs this outside the checkout, against the built wheel."""


def test_a_wrong_answer_wastes_its_marker(night):
    night.start("balloon", players=["Jana", "Karola", "Claudio", "Petra"]).flip()
    night.press("Karola", "Claudio").let_sand_run_out()
    night.score(value=2, correct=["Karola", "Petra"])
    assert night.scores == {"Jana": 4, "Karola": 3, "Claudio": 0, "Petra": 1}
