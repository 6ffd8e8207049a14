import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import keyrank
from keyrank.coreference.resolution import resolve
from keyrank.coreference.resolvers import fast as ranking

REWRITTEN = {
    "Jane loves to sing. She is friends with James.": "Jane loves to sing. Jane is friends with James.",
    "Tom met Anna. She gave him her ticket.": "Tom met Anna. Anna gave Tom Anna's ticket.",
    "Anna met Tom at the station. He was late.": "Anna met Tom at the station. Tom was late.",
    "When she arrived, Marta opened the shop.": "When Marta arrived, Marta opened the shop.",
    "A printer stood there. Its toner leaked.": "A printer stood there. The printer's toner leaked.",
    "The engineers tested the bridge. They found cracks in it.": (
        "The engineers tested the bridge. The engineers found cracks in the bridge."
    ),
    "Bakers rise early. Their ovens are hot.": "Bakers rise early. Bakers' ovens are hot.",
    "The pumps failed. They're old.": "The pumps failed. The pumps are old.",
    "Tom and Mary bought a house. They love it.": "Tom and Mary bought a house. Tom and Mary love the house.",
    "James left. His coat stayed.": "James left. James's coat stayed.",
    "Anna has a flat. The keys are hers.": "Anna has a flat. The keys are Anna's.",
    "John blamed himself.": "John blamed John.",
    "Anna met Mary. Mary thanked her.": "Anna met Mary. Mary thanked Anna.",
    "Marta Okafor bakes. Dr. Okafor's bread sells.": "Marta Okafor bakes. Marta Okafor's bread sells.",
    "Acme Corp. grew. We like Acme.": "Acme Corp. grew. We like Acme Corp.",
    "Mary Okafor met John Okafor. Mrs. Okafor left.": "Mary Okafor met John Okafor. Mary Okafor left.",
    "The bread is made by Anna\nBerg, at home.\r\nShe is up early.": (
        "The bread is made by Anna\nBerg, at home.\r\nAnna Berg is up early."
    ),
}
UNCHANGED = [
    "",
    "The bakery is closed. It is raining.",
    "The report came late. It is important to check the figures.",
    "The bakery opened in May. It seems that customers like rye bread.",
    "She opened the door. The bakery was empty.",
    "John opened the door. She was asleep.",
    "Anna built the oven herself.",
    "The company has an IT department.",
    "Mary Okafor met John Okafor. Okafor left.",
    "George Washington never lived in Washington.",
    "New York is far from York.",
]


@pytest.mark.parametrize("text", REWRITTEN)
def test_rewriting(text):
    assert resolve(text).text == REWRITTEN[text]


@pytest.mark.parametrize("text", UNCHANGED)
def test_what_is_left_alone(text):
    assert resolve(text).text == text


def test_clusters_index_the_text_that_was_passed_in():
    text = "😀 Before she left, Marta Okafor locked the shop. It was dark. Okafor blamed herself."
    found = resolve(text)
    assert [[text[start:end] for start, end in cluster] for cluster in found.clusters] == [
        ["she", "Marta Okafor", "Okafor", "herself"],
        ["the shop", "It"],
    ]
    assert [text[start:end] for start, end in found.main_mentions] == ["Marta Okafor", "the shop"]


def test_a_long_chain_holds_across_blocks():
    text = "Marta Okafor runs a bakery. " + "She bakes bread. " * ranking.BLOCK
    assert [len(cluster) for cluster in resolve(text).clusters] == [1 + ranking.BLOCK]


def test_english_rules_are_not_applied_to_another_language():
    text = "Marta Okafor dirige la boulangerie du village. Elle ouvre tôt et les clients ont confiance en elle."
    with pytest.raises(ValueError, match="only English"):
        resolve(text)
    with pytest.raises(ValueError, match="only English"):
        keyrank.extract(text, coreference=True)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((b"text",), TypeError, "must be a string"),
        (("text", "fasst"), ValueError, "did you mean 'fast'"),
        (("text", ""), ValueError, "unknown resolver"),
        (("text", False), TypeError, "must name a resolver"),
        (("text", 3), TypeError, "model must be"),
        (("text", "no/such/folder"), FileNotFoundError, "no folder"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        resolve(*arguments)


PIECES = "Marta Okafor Mr. she her He it its they themselves the dog dogs and , . ( ) 's 're of ran \n\n \0 \ud800"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=30).map(" ".join))
def test_any_text_gives_sound_clusters(text):
    found = resolve(text, language="en")
    spans = [span for cluster in found.clusters for span in cluster]
    assert len(set(spans)) == len(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    for cluster, main in zip(found.clusters, found.main_mentions, strict=True):
        assert len(cluster) > 1
        assert main in cluster
    assert found.clusters or found.text == text
