import pytest

from keyrank.records import ADJ, NO_JOIN, NOUN, TAGS, VERB, Strings
from keyrank.text.languages.endings import Endings, lemmas_of, rows_of
from keyrank.text.languages.loading import load_language
from training.endings.rules import Example, Row, edit, table_of

PLURAL, PAST = Row(NOUN, removed="s"), Row(VERB, removed="ed")
WORDS = {"cats": PLURAL, "dogs": PLURAL, "pens": PLURAL, "lens": Row(), "walked": PAST, "jumped": PAST, "red": Row(ADJ)}
WORDS |= {"asked": PAST, "mice": Row(NOUN, 7, 0, *edit("mice", "mouse"))}


def read(words, endings):
    rows = rows_of(Strings.of(words), endings)
    return list(zip(lemmas_of(Strings.of(words), rows, endings).tolist(), endings.tag[rows].tolist(), strict=True))


def test_a_table_is_exact_for_its_words_and_guesses_others():
    endings = Endings.of(table_of([Example(word, row, 1) for word, row in WORDS.items()]))
    assert [tag for _, tag in read(list(WORDS), endings)] == [row.tag for row in WORDS.values()]
    assert read(["lens", "mice", "hats", "parked", ""], endings) == [
        *(("lens", NOUN), ("mouse", NOUN), ("hat", NOUN), ("park", VERB), ("", NOUN))
    ]


def test_a_table_may_read_beginnings():
    examples = [Example(word, Row(VERB), 1) for word in ("membaca", "melihat", "menulis")]
    assert read(["mencari", "rumah"], Endings.of(table_of(examples, True))) == [("mencari", VERB), ("rumah", NOUN)]


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("cs", "Tepelné čerpadlo šetří peníze", "ADJ NOUN VERB NOUN"),
        ("hr", "Vlada donosi novi zakon", "NOUN VERB ADJ NOUN"),
        ("sv", "Barnen köpte blommor", "NOUN VERB NOUN"),
    ],
)
def test_endings_tag_a_language_without_a_tagger(code, text, expected):
    assert [TAGS[tag] for tag in load_language(code).analyze([text]).tokens.tag] == expected.split()


def test_a_name_keeps_its_tag_at_the_start_of_a_sentence():
    tags = load_language("cs").analyze(["Dostal odešel. Pan Dostal mlčel."]).tokens.tag
    assert TAGS[tags[0]] != "VERB"


def test_words_that_recur_side_by_side_are_not_set_apart():
    once, language = "Купили сервис доставка.", load_language("ru")
    assert language.analyze([once]).tokens.flags[2] & NO_JOIN
    assert not language.analyze([f"{once} {once}"]).tokens.flags[2] & NO_JOIN
