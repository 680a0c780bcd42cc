"""All sentences here are toy strings."""

from wordkin.corpus.cleaning import clean, hold_out
from wordkin.corpus.pairs import Pair
from wordkin.corpus.sentences import sentence_key


def toy(count):
    return [Pair(f"tak mo {number}", f"the toy {number}") for number in range(count)]


def test_each_drop_is_counted_by_its_reason():
    bad = [
        ("tak", " "),
        ("TAK  mo 1", "The toy 1"),
        ("12 - 3", "page 12"),
        ("Tak Mo", "tak mo"),
        ("pi", "a long way round " * 8),
        ("pi " * 400, "so " * 400),
    ]
    kept, dropped = clean([*toy(9), *(Pair(*pair) for pair in bad)])
    assert kept == toy(9)
    assert dropped == {
        "empty": 1,
        "duplicate": 1,
        "no words in it": 1,
        "untranslated copy": 1,
        "lengths badly matched": 1,
        "too long to be a sentence": 1,
    }
    assert clean([]) == ([], {})


def test_lengths_are_judged_by_the_corpus_itself():
    terse = [Pair(f"takmopi {number}", "a long way round " * 6 + "it") for number in range(9)]
    assert clean([*terse, Pair("tak " * 20, "toy " * 20)])[0] == terse


def test_a_table_of_contents_gives_its_headings_once():
    rows = [Pair(f"tak mo{'.' * 90} {page}", f"toys {'. ' * 60}") for page in (12, 340)]
    pause = Pair("pi... mo\n5", "so.... then\t5")
    assert clean([*rows, pause]) == (
        [Pair("tak mo", "toys"), Pair("pi... mo 5", "so.... then 5")],
        {"duplicate": 1},
    )


def test_no_held_out_sentence_is_trained_on():
    twins = [Pair(f"TAK mo {n}", f"a toy {n}") for n in range(40)]
    twins += [Pair(f"pi {n}", f"The toy  {n}") for n in range(20, 60)]
    pairs = toy(100) + twins
    train, dev = hold_out(pairs, 50)
    assert len(dev) == 50
    assert sorted(train + dev) == sorted(pairs)
    trained = {sentence_key(side) for pair in train for side in pair}
    assert not trained & {sentence_key(side) for pair in dev for side in pair}


def test_the_split_ignores_order_and_survives_growth():
    train, dev = hold_out(toy(500), 50)
    assert set(hold_out(toy(500)[::-1], 50)[1]) == set(dev)
    later = set(hold_out(toy(550), 50)[1])
    assert not later & set(train)
    assert len(later & set(dev)) >= 40


def test_something_is_always_left_to_train_on():
    assert [len(part) for part in hold_out(toy(5), 100)] == [3, 2]
    assert hold_out([], 10) == ([], [])
    formula = [Pair(f"tak {number}", "thanks") for number in range(20)]
    assert hold_out(formula, 5) == (formula, [])
