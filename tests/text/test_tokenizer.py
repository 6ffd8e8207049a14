import unicodedata
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyrank.records import APART, SKIPPED, Strings
from keyrank.text.languages.loading import load_language

AWKWARD = st.lists(
    st.sampled_from([*"aZé1.-'’&+#/:@_ \n\r\t\u00ad\u0301\0\ud83d🎉ﬁ²()", "www.", "http://", "the", "Dr", "and", "'s"]),
    max_size=30,
).map("".join)


def read(*texts):
    return load_language("en").read(Strings.of(texts))


def tokens_of(text):
    tokens, _ = read(text)
    return [text[start:end] for start, end in zip(tokens.start, tokens.end, strict=True)]


def words_of(text):
    tokens, words = read(text)
    return [words.text.tolist()[word] for word in tokens.word]


def sentences_of(text):
    rows = zip(read(text)[0].sentence, tokens_of(text), strict=True)
    return [" ".join(token for _, token in group) for _, group in groupby(rows, lambda row: row[0])]


@pytest.mark.parametrize(
    "term",
    [
        *("COVID-19", "H5N1", "C++", "C++17", "C#", "F#", ".NET", ".Net", "ASP.NET", "Node.js", "R&D", "AT&T", "S&P"),
        *("fail-safe", "state-of-the-art", "TCP/IP", "I/O", "km/h", "snake_case", "U.S.", "e.g.", "Ph.D.", "Inc."),
        *("3.14", "1,000", "10:30", "v2.0.1", "CD4+", "CO₂", "m²", "O'Brien", "doesn't", "doesn’t", "β-catenin", "5G"),
        *("cafe\u0301", "photo\u00adsynthesis", ".gitignore", "802.11ac", "Wi\u2011Fi", "Dr.", "ＣＯＶＩＤ－１９"),
    ],
)
def test_a_term_stays_whole(term):
    assert tokens_of(f"see {term} here, ({term})") == ["see", term, "here", ",", "(", term, ")"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("basil--tomato—oil", "basil -- tomato — oil"),
        ("the pilot's seat", "the pilot 's seat"),
        ("they’ve won", "they ’ve won"),
        ("and/or input/output cat/dog", "and / or input / output cat / dog"),
        ("salt&pepper", "salt & pepper"),
        ("too late.The end", "too late . The end"),
        ("too late.the end", "too late . the end"),
        ("red,green", "red , green"),
        ("a+b", "a + b"),
        ("_bold_ *word*", "_ bold _ * word *"),
        ("'single quotes'", "' single quotes '"),
        ("I like C++.", "I like C++ ."),
        ("\x1b[1;32mSolar panels\x1b[0m", "\x1b[1;32m Solar panels \x1b[0m"),
        ("zero\u200bwidth", "zero width"),
        ("\ufeffmarked", "marked"),
    ],
)
def test_signs_between_words_separate_them(text, expected):
    assert tokens_of(text) == expected.split()


@pytest.mark.parametrize(
    "skipped",
    [
        *("https://example.org/a/b?c=1&d=2#e", "www.example.org", "WWW.EXAMPLE.ORG/MAP", "example.org/maps/trail"),
        *("jo.smith+news@mail.example.org", "ftp://example.org/a_b", "@handle_1", "&amp;", "🎉🎉", "x" * 101),
    ],
)
def test_addresses_and_emoji_are_one_skipped_token(skipped):
    text = f"see {skipped}, then stop"
    tokens, _ = read(text)
    assert tokens_of(text) == ["see", skipped, ",", "then", "stop"]
    assert (tokens.flags & SKIPPED != 0).tolist() == [False, True, False, False, False]


def test_a_markdown_link_keeps_the_words_around_it():
    assert tokens_of("[trail map](https://example.org/a) here") == [
        "[",
        "trail",
        "map",
        "]",
        "(",
        "https://example.org/a",
        ")",
        "here",
    ]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("photo-\nsynthesis", "photosynthesis"),
        ("photosyn-\r\n   thesis", "photosynthesis"),
        ("net-  \nwork", "network"),
        ("PHOTOSYN-\nTHESIS", "photosynthesis"),
        ("glycosyltrans-\nferase", "glycosyltransferase"),
        ("fail\u00ad\nsafe", "failsafe"),
        ("col-\nor film", "color"),
        ("long-\nterm", "long-term"),
        ("fail-\nsafe", "fail-safe"),
        ("anti-\nSoviet", "anti-soviet"),
        ("COVID-\n19", "covid-19"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("high-perfor-\nmance", "high-performance"),
        ("net-\nwork is net-work", "net-work"),
        ("long-\nterm is longterm", "longterm"),
        ("pre-\nand post-war", "pre"),
        ("pre-\n\nwar", "pre"),
    ],
)
def test_a_word_broken_across_lines_is_mended(text, word):
    assert words_of(text)[0] == word


def test_a_document_may_have_any_number_of_different_words():
    tokens, words = read(" ".join(f"w{number}" for number in range(200_000)) + " net-\nwork w7")
    assert tokens.word.tolist() == [*range(200_000), 200_000, 7]
    assert words.text.tolist()[-1] == "network"


def test_another_document_does_not_decide_a_hyphen():
    tokens, words = read("net-work", "net-\nwork")
    assert [words.text.tolist()[word] for word in tokens.word] == ["net-work", "network"]


@pytest.mark.parametrize(
    "expected",
    [
        ["It rains .", "It pours !", "Why ?", "Nobody knows"],
        ["Dr. Smith met Mr. J. R. Jones at Acme Inc. in the U.S. Army ."],
        ["They sold Acme Inc.", "The buyer is new ."],
        ["Take vitamin D .", "Doctors agree ."],
        ["We grew E. coli , i.e. bacteria ( see Fig. 3 ) ."],
        ["it is lower case .", "it still ends ."],
        ["THE U.S. AND CANADA AGREE ."],
    ],
)
def test_sentences(expected):
    assert sentences_of(" ".join(expected).replace(" .", ".").replace(" !", "!")) == expected


def test_closing_quotes_belong_to_their_sentence():
    assert sentences_of('He said "Stop." "Why?" she asked') == ['He said " Stop . "', '" Why ? "', "she asked"]


@pytest.mark.parametrize(
    "text",
    [
        "olive oil\n\nsea salt",
        "olive oil\r\n\r\nsea salt",
        "olive oil\fsea salt",
        "olive oil\tsea salt",
        "olive oil\nsea salt",
        "- a bottle of olive oil\n- sea salt",
        "1. a bottle of olive oil\n2. sea salt",
        "a) a bottle of olive oil\nb) sea salt",
        "# All about olive oil\nsea salt is added to it at the end",
        "Olive Oil\nSea salt is added to it at the very end of the recipe.",
        "Subject: a question about the olive oil\nCustomers say that it is sour.",
    ],
)
def test_a_deliberate_break_ends_a_phrase(text):
    assert read(text)[0].flags[words_of(text).index("oil") + 1] & APART


@pytest.mark.parametrize(
    "text",
    [
        "The rate depends on light\nintensity and on heat.",
        "The rate depends on light\r\n\tintensity and on heat.",
        "Light\nintensity varies with the season.",
        "THE RATE OF GROWTH DEPENDS ON LIGHT\nINTENSITY AND ON THE HEAT OF THE DAY.",
        "They have sold it to the Northern Light\nCompany of Oslo for a small sum of money.",
    ],
)
def test_a_wrapped_line_does_not(text):
    assert not read(text)[0].flags[words_of(text).index("light") + 1] & APART


@given(st.one_of(AWKWARD, st.text(max_size=40)))
def test_tokens_are_in_order_and_cover_every_letter(text):
    tokens, _ = read(text)
    edges = [0, *(edge for pair in zip(tokens.start, tokens.end, strict=True) for edge in pair), len(text)]
    assert edges == sorted(edges)
    assert (tokens.end > tokens.start).all()
    covered = {index for start, end in zip(tokens.start, tokens.end, strict=True) for index in range(start, end)}
    assert all(index in covered for index, char in enumerate(text) if unicodedata.category(char) in ("Lu", "Ll", "Nd"))


@given(st.lists(AWKWARD, max_size=4))
def test_a_batch_reads_as_its_documents_do_alone(texts):
    def rows(tokens, words):
        spelled = [words.text.tolist()[word] for word in tokens.word]
        return list(zip(tokens.start, tokens.end, tokens.flags, tokens.sentence, spelled, strict=True))

    assert rows(*read(*texts)) == [row for text in texts for row in rows(*read(text))]


@given(st.lists(st.text("abzABZ@[`{é-'1.", min_size=1, max_size=18), max_size=4))
def test_a_word_is_read_the_same_far_from_the_end_of_its_text(words):
    """There it is scanned sixteen characters at a time, and near the end one by one."""

    def read(text):
        tokens, found = load_language("en").read(Strings.of([text]))
        spelled = found.text.tolist()
        columns = tokens.start, tokens.end, tokens.flags, found.entry[tokens.word]
        return [column.tolist() for column in columns], [spelled[word] for word in tokens.word]

    assert read(" ".join(words)) == read(" ".join(words) + " " * 20)
