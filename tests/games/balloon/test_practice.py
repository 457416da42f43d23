from companion.testing import Night


def test_the_practice_round_draws_stroke_by_stroke_takes_markers_and_stores_nothing(tmp_path):
    night = Night(tmp_path).choose("Practice round")
    assert night.press(3).lamps == (False, False)
    ink = [
        night.press("ok").picture.crop((90, 13, 128, 52)).convert("L").histogram()[-1]
        for _ in range(5)
    ]
    assert ink == sorted(set(ink))
    assert [night.press(each).lamps for each in (3, 3, "gold")] == [(False, True)] * 2 + [
        (False, False)
    ]
    assert "boat" in night.press("ok", "ok").text
    assert (night.press("ok", "ok").screen, night.stored) == ("join", [])
