import gzip
import mailbox
from email.message import EmailMessage

import pytest
from file_samples import PROSE, texts

A, B, C = PROSE


def message(body, subject="Café repairs", **content):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Zoë Roy <zoe@example.org>", "desk@example.org"
    mail["Date"], mail["Subject"] = "Fri, 12 Jan 2024 08:15:00 +0100", subject
    mail.set_content(body, **content)
    return mail


def test_a_message_is_a_row(load, tmp_path):
    (document,) = load("one.eml", message(A).as_bytes())
    assert (document.id, document.text) == (str(tmp_path / "one.eml"), f"Café repairs\n\n{A}")
    assert document.cell("sender") == "Zoë Roy <zoe@example.org>"
    assert document.cell("date") == "2024-01-12T08:15:00+01:00"


@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize(("text", "charset"), [("Crème brûlée", "latin-1"), ("Котёл", "koi8-r"), ("窓", "utf-8")])
def test_a_body_is_decoded_as_it_declares(load, text, charset, transfer):
    assert load("one.eml", message(text, cte=transfer, charset=charset).as_bytes())[0].cell("body") == text


@pytest.mark.parametrize(
    ("header", "body", "text"),
    [
        ("", "Crème brûlée".encode(), "Crème brûlée"),
        ("Content-Type: text/plain; charset=iso-8859-1\r\n", b"It\x92s cold", "It’s cold"),
        ("Content-Type: text/plain; charset=nonsense\r\n", b"It is cold", "It is cold"),
        ("Content-Type: text/plain; format=flowed\r\n", b"The old \r\nboiler", "The old boiler"),
        ("Content-Type: text/html\r\n", b"<p hidden>Preview</p><div>Old <b>boi</b>ler</div>Gate", "Old boiler\n\nGate"),
    ],
)
def test_mail_as_programs_really_write_it(load, header, body, text):
    (document,) = load("one.eml", f"Subject: Zoë\r\n asks\r\nDate: soon\r\n{header}\r\n".encode() + body)
    assert (document.text, document.cell("date")) == (f"Zoë asks\n\n{text}", "soon")


def test_one_alternative_and_every_inline_part_is_read_and_attachments_are_named(load, warnings):
    mail = message("View it online.")
    mail.add_alternative(f"<p>{A}</p>", subtype="html")
    mail.add_attachment(B, disposition="inline")
    mail.add_attachment(C, filename="notes.txt")
    assert texts(load("one.eml", mail.as_bytes())) == [f"Café repairs\n\n{A}\n\n{B}"]
    assert warnings() == ["left out the attachment 'notes.txt'"]


def test_whatever_the_mailbox_module_writes(load, tmp_path):
    bodies = [f"{A}\n\nFrom now on it is worse.", B, ""]
    box = mailbox.mbox(tmp_path / "box")
    for body in bodies:
        box.add(message(body))
    box.close()
    content = (tmp_path / "box").read_bytes()
    unescaped, old_mac = content.replace(b">From", b"From"), content.replace(b"\n", b"\r")
    for name, data in {"a.mbox.gz": gzip.compress(content), "Inbox": unescaped, "mac.mbox": old_mac}.items():
        assert [(row.id, row.cell("body")) for row in load(name, data)] == list(enumerate(bodies, 1))


def test_an_encrypted_message_fails(load):
    assert "encrypted" in load("one.eml", "Content-Type: application/pkcs7-mime\n\nAAAA")[0].error
