import pytest

from wordkin.lexicon.labels import split_domain


@pytest.mark.parametrize(
    ("label", "parts"),
    [
        ("4.10 Toy things", ("4.10", "Toy things")),
        ("4. Toys", ("4", "Toys")),
        ("4.10", ("4.10", "")),
        ("3D toys", ("", "3D toys")),
    ],
)
def test_a_domain_has_a_number_and_a_name(label, parts):
    assert split_domain(label) == parts
