from tabwib.wording import listed, under


def test_a_long_list_says_how_many_it_leaves_out():
    assert listed("abc", 3) == "a, b, c"
    assert listed(map(str, range(1202)), 2) == "0, 1 and 1,200 more"


def test_only_names_under_the_count_are_given():
    assert under(3, {"zakat": 2, "prayer": 3, "hajj": 1}) == ['"hajj" (1)', '"zakat" (2)']
