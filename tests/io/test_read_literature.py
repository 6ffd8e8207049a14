import pytest
from file_samples import PROSE, texts

from keyrank.evaluation import read_labelled

A, B, C = PROSE
RIS = f"""Provider: A library

TY  - JOUR
T1  - Noisy gas
boilers
AU  - Roy, Ann
AU  - Lee, Bo
PY  - 2021/03//
JO  - Heat Notes
XX  - unknown
AB  - {A}
KW  - old boilers
noise
DO  - 10.1/x
ER  -

TY  - BOOK
TI  - Windows
N2  - {B}
"""
NBIB = f"""
PMID- 7
DP  - 2021 Mar
TI  - Noisy gas
      boilers
AB  - {A}
FAU - Roy, Ann
AD  - A long
      address
FAU - Lee, Bo
JT  - Heat Notes
MH  - *old
      boilers/adverse effects
MH  - noise
AID - S1 [pii]
AID - 10.1/x [doi]

PMID- 8
TI  - Windows
AB  - {B}
"""
WOS = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Roy, Ann
   Lee, Bo
TI Noisy gas
   boilers
SO Heat Notes
DE old
   boilers; noise
ID OTHER
AB {A}
CR Ames, 1999
   Bell, 2000
PY 2021
DI 10.1/x
ER

PT J
TI Windows
AB {B}
ER

EF"""
WOS_TABS = (
    "PT\tAU\tTI\tSO\tDE\tAB\tPY\tDI\n"
    f"J\tRoy, Ann; Lee, Bo\tNoisy gas boilers\tHeat Notes\told boilers; noise\t{A}\t2021\t10.1/x\n"
    f"J\t\tWindows\t\t\t{B}\t\t\n"
)
BIB = f"""@string{{hn = "Heat Notes"}}
@comment{{Saved today}}
@Article{{roy, Title = {{Noisy {{gas}}
  boilers}}, author = "Roy, Ann and Lee, Bo", date = {{2021-03}}, journal = hn, doi = {{10.1/x}},
  abstract = {{{A}}}, keywords = {{old boilers, noise}}}}
@book{{roy, title = "Windows", abstract = {{{B}}}}}
"""
PUBMED = f"""<?xml version="1.0"?><PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><Journal>
<JournalIssue><PubDate><MedlineDate>2021 Mar-Apr</MedlineDate></PubDate></JournalIssue>
<Title>Heat Notes</Title></Journal>
<ArticleTitle>Noisy <i>gas</i> boilers</ArticleTitle><Abstract><AbstractText Label="AIM">{A}</AbstractText></Abstract>
<AuthorList><Author><LastName>Roy</LastName><ForeName>Ann</ForeName></Author><Author><LastName>Lee</LastName>
<ForeName>Bo</ForeName></Author></AuthorList></Article>
<KeywordList><Keyword>old boilers</Keyword><Keyword>noise</Keyword>
</KeywordList></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.1/x</ArticleId></ArticleIdList>
</PubmedData></PubmedArticle><PubmedBookArticle><BookDocument><PMID>8</PMID><Book><BookTitle>Windows</BookTitle></Book>
<Abstract><AbstractText>{B}</AbstractText></Abstract></BookDocument></PubmedBookArticle></PubmedArticleSet>"""
JATS = f"""<pmc-articleset><article><front><journal-meta><journal-title>Heat Notes</journal-title></journal-meta>
<article-meta><article-id pub-id-type="doi">10.1/x</article-id><title-group><article-title>Noisy gas boilers
</article-title></title-group><contrib><name><surname>Roy</surname><given-names>Ann</given-names></name></contrib>
<contrib><name><surname>Lee</surname><given-names>Bo</given-names></name></contrib><pub-date><year>2021</year></pub-date>
<abstract><title>Abstract</title><p>{A}<xref ref-type="bibr">12</xref></p></abstract><kwd-group><kwd>old boilers</kwd>
<kwd>noise</kwd></kwd-group></article-meta></front><back><ref-list><ref>{C}</ref></ref-list></back></article>
<article><front><title-group><article-title>Windows</article-title></title-group></front><body><sec><label>1</label>
<p>{B}</p></sec></body></article></pmc-articleset>"""
EXPORTS = {
    "a.ris": RIS,
    "windows.ris": RIS.replace("\n", "\r\n").encode("utf-8-sig"),
    "one-space.ris": RIS.replace("  -", " -"),
    "pasted.ris": RIS.replace("  - ", "\xa0 – "),
    "no-end-tags.ris": RIS.replace("ER  -\n", ""),
    "a.nbib": NBIB,
    "pubmed.txt": NBIB,
    "savedrecs.txt": WOS.encode("utf-8-sig"),
    "tabs.txt": WOS_TABS.encode("utf-16"),
    "a.bib": BIB,
    "pubmed.xml": PUBMED,
    "pmc.nxml": JATS,
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_records(load, tmp_path, name):
    documents = load(name, EXPORTS[name])
    assert texts(documents) == [f"Noisy gas boilers\n\n{A}", f"Windows\n\n{B}"]
    cells = [documents[0].cell(column) for column in ("year", "authors", "journal", "doi", "keywords")]
    assert cells == [2021, "Roy, Ann; Lee, Bo", "Heat Notes", "10.1/x", "old boilers; noise"]
    assert [document.keyphrases for document in read_labelled(tmp_path / name)] == [["old boilers", "noise"]]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Caf{\'e} \& \emph{cr\`eme} --- na\"{i}ve", "Café & crème — naïve"),
        (r"{UV} saves 40% of R&D, or 5\%", "UV saves 40% of R&D, or 5%"),
        (r"\texttt{grep} and $\alpha$-waves", "grep and α-waves"),
        ("It costs $5, not $9 a day", "It costs $5, not $9 a day"),
    ],
)
def test_latex_becomes_text(load, latex, text):
    assert texts(load("a.bib", f"@misc{{a, title = {{{latex}}}}}")) == [text]


def test_a_broken_record_fails_alone(load):
    first, broken, empty, last = load(
        "a.bib", "@a{1,title={One}}\n@a{2,title={Two\n@a{3,year=1999}\n@a{4,title={Four}}"
    )
    assert texts([first, empty, last]) == ["One", "", "Four"]
    assert "line 2: the entry is not valid BibTeX" in broken.error


@pytest.mark.parametrize("name", ["a.ris", "a.nbib", "a.bib"])
def test_a_file_without_records_fails(load, name):
    assert "no records" in load(name, A)[0].error


def test_other_xml_gives_the_text_of_its_elements(load):
    assert texts(load("a.xml", f"<notes><by>Ann</by><note>Old <b>boi</b>ler</note><note>{B}</note></notes>")) == [
        f"Ann\n\nOld boiler\n\n{B}"
    ]


@pytest.mark.parametrize("body", ["<note>{}</note>", "<article><front/><body><p>{}</p></body></article>"])
def test_nothing_that_xml_points_to_is_loaded(load, save, body):
    secret, rules = save("other.txt", "private"), save("rules.dtd", '<!ENTITY alpha "private">')
    start = f'<!DOCTYPE a SYSTEM "{rules.as_uri()}" [<!ENTITY other SYSTEM "{secret.as_uri()}">]>'
    assert texts(load("a.xml", start + body.format("&alpha; &other;"))) == ["α &other;"]
