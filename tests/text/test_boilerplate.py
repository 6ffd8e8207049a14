import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import keyrank
from keyrank.text.boilerplate import message_of
from keyrank.text.boilerplate.template import Template

FOOTER = "This email and any attachments are confidential and intended solely for the addressee."
# Each text marks its boilerplate with «».
MAIL = [
    f"«Hi team,»\n\nThe export fails.\n\n«Best regards,\nMarta Okafor\nManager | Acme\n+1 555 0100\n\n{FOOTER}»",
    "Export fails\n\n«Dear Mr Jones,»\nIt times out.\n«Thanks,\njoe»",
    "«Hi support,» the export fails since Monday. «Kind regards, Marta Okafor, Brightwell Logistics»",
    "«Hello,» my card was declined. «Thanks, Tom»",
    "The charger is faulty. «Sent from my Samsung Galaxy smartphone.»",
    "It broke.\n\n«Get Outlook for iOS»",
    "Still broken.\n\n«On Mon, 4 Mar 2024 at 09:12, Help Desk\n<help@example.org> wrote:\n> Try a restart.\n> Ann»",
    "«On 3/4/24 9:12 AM, Ann wrote:\n> Which printer?»\n\nThe laser printer.\n\n«> Which floor?»\n\nThe second floor.",
    "No luck.\r\n\r\n«-----Original Message-----\r\nFrom: Desk\r\nSent: Monday\r\nSubject: RE: VPN\r\n\r\nRestart.»",
    "No luck.\n\n«________________________________\nFrom: Desk <a@b.org>\nTo: Me\nSubject: VPN\n\nTry a restart.»",
    "«From: ann@example.org\nTo: desk@example.org\nDate: 4 March\nSubject: Re:» VPN drops\n\n«Hi Bob,»\nIt drops.",
    "FYI\n\n«---------- Forwarded message ---------\nFrom: Ann <a@b.org>\nDate: Monday\nSubject:» Late parcel\n\n"
    "«Hello,»\nMy parcel is late.\n«Regards,\nAnn Lee»",
    "«FW:» Late parcel\n\nPlease handle.\n\n«From: Ann\nSent: Monday\nSubject:» Late parcel\n\nMy parcel is late.",
    "Look at this.\n\n«Begin forwarded message:\n\n> From: Ann <a@b.org>\n> Subject:» Damp\n>\n> The wall is damp.",
    "The login page hangs.\n«-- \nAnn Lee\nBrightwell Ltd\nwww.example.org»",
    "«Hi Ann,»\n«Hope you are well.» The invoice is wrong.\n«Cheers,\nBob»\nP.S. The portal is down too.",
    "«Hi all,»\n\nThe lift is stuck.\n\n«Ann Lee\nFacilities Manager\nann@example.org»",
    "«Hi,»\nThe sync fails.\n«Thanks!»\nIt also loses my notes when I go offline.",
    "«Bonjour,»\n\nMa facture est fausse.\n\n«Cordialement,\nMarie Dupont»",
    "Printer jam\n\n«CAUTION: This email originated from outside the company. Do not click links.»\n\nTray 2 jams.",
]
PROSE = [
    "The editor wrote about rivers.\n\n> Sewage outflows doubled.\n\nThe company disagrees.",
    "Keynes was blunt.\nOn 3 May 1920, he wrote:\n\n> The treaty is ruinous.\n\nFew listened.",
    "Hello Kitty, a cartoon cat, turns fifty this year.",
    "Hello Fresh Raises Prices\n\nThe meal kit firm blames costs.",
    "Hi-fi systems are back. Dear John is a novel.",
    "Itinerary\nFrom: Oslo\nTo: Rome\nDate: 4 May\nThe flight is direct.",
    "This Agreement is confidential. With regards to payment, Section 4 applies.",
    "Best practices\nUse version control.\nThanks to caching, builds are fast.",
    "Findings\n--\nThe samples were stable when they were kept cold.",
    "A List<String> holds text if a < b and c > d, at AT&T or R&D.",
    "Hi team,\n\nBest regards,\nMarta Okafor",
    "Sent from my iPhone",
]


def words(text):
    return re.findall(r"\w+", text)


@pytest.mark.parametrize("marked", MAIL)
def test_mail_furniture_is_blanked(marked):
    text = re.sub("[«»]", "", marked)
    assert words(message_of(text, True, None)) == words(re.sub("«[^»]*»", " ", marked))
    assert message_of(text, False, None) is text


@pytest.mark.parametrize("text", PROSE)
def test_prose_and_a_text_that_would_be_empty_are_read_whole(text):
    assert message_of(text, True, None) is text


@given(st.lists(st.sampled_from([line for text in MAIL + PROSE for line in text.split("\n")] + ["<br/>", "&lt;"])))
def test_what_is_kept_stays_in_its_place(lines):
    text = "\n".join(lines)
    read = message_of(text, True, None)
    assert all(kept == own or kept in " \n\t<" for kept, own in zip(read, text, strict=True))


def test_spans_index_the_original_and_the_option_turns_it_off():
    text = re.sub("[«»]", "", MAIL[0]).replace("export", "invoice export")
    assert [text[slice(*phrase.spans[0])] for phrase in keyrank.extract(text)] == ["invoice export"]
    assert "Acme" in [phrase.text for phrase in keyrank.extract(text, skip_boilerplate=False)]


@pytest.mark.parametrize("skips", [True, False])
def test_markup_is_not_words(skips):
    text = (
        'Green tea<br /><br />Salt &amp; vinegar chips from the caf&eacute;. <a href="x.html">Dog food</a>&nbsp;&#33;'
    )
    found = {phrase.text: text[slice(*phrase.spans[0])] for phrase in keyrank.extract(text, skip_boilerplate=skips)}
    assert {"Green tea": "Green tea", "Dog food": "Dog food", "café": "caf&eacute;"}.items() <= found.items()
    assert not {"br", "amp", "href", "nbsp", "eacute", "html"} & set(words(" ".join(found)))


def tickets():
    faults = [f"{thing} {fault}" for thing in ("printer", "router", "scanner") for fault in ("jams", "is hot", "hums")]
    form = "### Steps to reproduce\nThe {}.\nExpected behaviour: a quiet office\nAcme Service Portal"
    return [f"Password reset\n{form.format(fault)}" if n < 4 else form.format(fault) for n, fault in enumerate(faults)]


def test_a_template_has_headings_and_labels_but_no_common_subject_or_answer():
    assert Template.of(tickets()).lines == {"steps to reproduce", "expected behaviour", "acme service portal"}
    assert not Template.of(["Same text\nin every row"] * 50)


def test_fit_learns_the_template_and_saves_it(tmp_path):
    keyrank.Extractor().fit(tickets()).save(tmp_path / "saved")
    for extractor, is_listed in ((keyrank.Extractor(), True), (keyrank.Extractor.load(tmp_path / "saved"), False)):
        assert any("Portal" in phrase.text for phrase in extractor.extract(tickets()[-1])) == is_listed


def test_a_summary_learns_the_template_of_its_own_input():
    keys = " ".join(theme.key for theme in keyrank.Extractor().summarize(tickets()).phrases)
    assert "printer" in keys
    assert not {"portal", "behavior", "step"} & set(keys.split())


@pytest.mark.parametrize(
    "piece", ["Hi ", "Thanks, Ann\n", "From: a\n", "> x\n", "<a b=", "&amp;", ". Thanks ", "<!--", "1"]
)
def test_a_long_run_of_any_mark_is_read_to_its_end(piece):
    text = "Hi team,\n" + piece * 20_000 + "\nThe export is slow."
    assert len(message_of(text, True, None)) == len(text)


def test_a_report_goes_on_after_a_message_that_it_quotes():
    quoted = "From: ann@example.org\nTo: bob@example.org\nSubject: Leak\n\nThe valve is leaking.\n\n"
    text = "The inquiry heard evidence on the dam.\n\n" * 100 + quoted + "The spillway failed in May."
    assert "spillway" in [each.key for each in keyrank.extract(text)]
