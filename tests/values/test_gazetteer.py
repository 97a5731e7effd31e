from jobextract.values.places.gazetteer import TABLE, readings_of


def test_every_key_of_the_table_is_found():
    for line in TABLE.read_text("utf-8").split("\n"):
        cells = line.split("\t")
        assert list(map(readings_of, cells[::2])) == cells[1::2]


def test_a_key_that_the_table_lacks_has_no_readings():
    assert {readings_of(key) for key in ("", "!", "leedz", "qqq", "\U0010ffff", "\ud800")} == {None}
