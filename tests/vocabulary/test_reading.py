import gzip
import random

import pytest
import rdflib

import keyrank

TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Our terms"@en .
:a a skos:Concept ; skos:prefLabel "Energy"@en, "Energie"@de ; skos:narrower :b .
:b a skos:Concept ; skos:prefLabel "Heat pump"@en, "Wärmepumpe"@de ; skos:altLabel "ASHP"@en-GB ;
    skos:hiddenLabel "heat pomp"@en ; skos:related :c, :old .
:c a skos:Concept ; xl:prefLabel [ xl:literalForm "Boiler"@en ] ; skos:broader :a .
:old a skos:Concept ; skos:prefLabel "Coal"@en ; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
EXPECTED = [
    ("http://example.org/a", {"en": "Energy", "de": "Energie"}, {}, (), ()),
    ("http://example.org/b", {"en": "Heat pump", "de": "Wärmepumpe"}, {"en": ["ASHP", "heat pomp"]}, (0,), (2,)),
    ("http://example.org/c", {"en": "Boiler"}, {}, (0,), ()),
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="terms", encoding="utf-8"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return keyrank.read_vocabulary(tmp_path / name)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("syntax", ["turtle", "xml", "pretty-xml", "nt", "json-ld"])
def test_skos_as_another_library_writes_it(read, syntax, encoding):
    assert read(rdflib.Graph().parse(data=TURTLE).serialize(format=syntax), encoding=encoding).concepts == EXPECTED


def test_labels_are_in_the_language_of_the_document(read):
    extractor = keyrank.Extractor(vocabulary=read(gzip.compress(TURTLE.encode()), "terms.ttl.gz"))
    texts = ["We replaced the coal with a heat pomp.", "Die Wärmepumpen heizen das Haus mit wenig Strom."]
    found = [[(each.label, each.uri) for each in own] for own in extractor.extract_many(texts)]
    assert found == [[("Heat pump", EXPECTED[1][0])], [("Wärmepumpe", EXPECTED[1][0])]]


@pytest.mark.parametrize(
    "content",
    [
        "<urn:a>\tstorage, thermal\n<urn:b>\tboiler\t61.3\n",
        'uri,label_en,notation\nurn:a,"storage, thermal",\n\nurn:b,boiler,61.3\n',
        "Our terms\r\nURI;Notation;Label_EN\r\n<urn:a>;;storage, thermal\r\nurn:b;61.3;boiler\r\n",
    ],
)
def test_annifs_files(read, content):
    found = [(each.uri, each.names("en")) for each in read(content).concepts]
    assert found == [("urn:a", ["storage, thermal"]), ("urn:b", ["boiler"])]


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_plain_list(read, separator):
    content = '# energy\nsolar power|PV|photovoltaics\r\n\n"wind, offshore"||\nC#\n'.replace("|", separator)
    found = [each.names("en") for each in read(content, encoding="utf-16").concepts]
    assert found == [["solar power", "PV", "photovoltaics"], ["wind, offshore"], ["C#"]]


ENTITIES = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};&e{n};">' for n in range(30))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no terms"),
        ("<!DOCTYPE html><html><body><p>Hello</body></html>", "RDF/XML"),
        ('{"terms": ["a", "b"]}', "no terms"),
        ("<http://a> <http://b> <http://c> .", "no terms"),
        (TURTLE.replace(" .\n:c", "\n:c"), "Turtle"),
        ("<urn:a>\tone\n<urn:b>\n", "URI and a label"),
        ("Some prose. " * 100, "no list of terms"),
        (b"PK\x03\x04abc", "not a text file"),
        ('{"@context": "file:///no/such/context.jsonld", "@id": "urn:a"}', "fetches no context"),
        (f'<!DOCTYPE r [<!ENTITY e0 "abc">{ENTITIES}]><r>&e30;</r>', "past the limit"),
    ],
    ids=range(10),
)
def test_anything_else_is_refused(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize("syntax", ["turtle", "xml", "json-ld"])
def test_a_damaged_file_is_read_or_refused(read, syntax):
    whole, generator, refused = rdflib.Graph().parse(data=TURTLE).serialize(format=syntax), random.Random(0), 0
    for _ in range(60):
        at = generator.randrange(len(whole))
        try:
            terms = read(whole[:at] + generator.choice('<>"@:;{]\\ ') + whole[at + generator.randrange(9) :])
            keyrank.extract("A heat pump.", vocabulary=terms)
        except ValueError:
            refused += 1
    assert 0 < refused < 60
