import logging

import pytest

from keyrank.io import read_documents


@pytest.fixture
def save(tmp_path):
    """Writes a file of text or bytes, and gives its path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    """Writes a file, and gives its documents."""
    return lambda name, content, **options: list(read_documents(save(name, content), **options))


@pytest.fixture
def warnings(caplog):
    """Gives what the readers have said that they left out."""
    return lambda: [record.args[1] for record in caplog.records if record.levelno == logging.WARNING]
