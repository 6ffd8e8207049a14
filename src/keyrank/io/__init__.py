"""Files in and results out."""

from keyrank.io.document import Document, ReadOptions
from keyrank.io.reading import read, read_documents

__all__ = ["Document", "ReadOptions", "read", "read_documents"]
