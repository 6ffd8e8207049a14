"""The XLSX cells that python-calamine says too little of: formulas without a value, and numbers shown as `007`."""

import re
import zipfile
from collections import defaultdict
from functools import cached_property
from typing import Any

from keyrank.io.readers.xml_trees import iterparse, parse_xml, part_name

UNSAVED_FORMULA = 0
_EMPTY_FORMULA = rb"(?:f>|<f [^<>]*/>)\s*<(?:/(?:\w+:)?c>|(?:\w+:)?v ?/>|(?:\w+:)?v>%b<)"
_REFERENCE = re.compile(r"([A-Z]{1,3})\d+")


class XlsxCells:
    """Finds such cells in a package. It finds none in an ODS file, whose parts have other names."""

    def __init__(self, package: zipfile.ZipFile) -> None:
        self.package = package

    def special_cells(self, sheet: str) -> dict[int, dict[int, int]]:
        """By row number and column index, give `UNSAVED_FORMULA` or the number of digits that a cell shows."""
        found: dict[int, dict[int, int]] = defaultdict(dict)
        name = self._sheet_parts.get(sheet)
        if name is None or not (self._padded_styles or self._may_have_unsaved_formula(name)):
            return found
        with self.package.open(name) as stream:
            number = 0
            for row in iterparse(stream, "{*}row"):
                number, position = int(row.get("r", number + 1)), -1
                for cell in row:
                    position = _column_index(cell.get("r"), position + 1)
                    if self._is_unsaved_formula(cell):
                        found[number][position] = UNSAVED_FORMULA
                    elif digits := self._padded_styles.get(cell.get("s")):
                        found[number][position] = digits
        return found

    def _is_unsaved_formula(self, cell: Any) -> bool:
        if not len(cell) or not cell[0].tag.endswith("}f"):
            return False
        value = cell.findtext("{*}v")
        return value is None or (value == "" and cell.get("t") != "str") or (value == "0" and self._saves_zeros)

    def _may_have_unsaved_formula(self, name: str) -> bool:
        """Search a sheet's bytes, which is many times as fast as parsing them."""
        pattern, before = re.compile(_EMPTY_FORMULA % (b"0?" if self._saves_zeros else b"")), b""
        with self.package.open(name) as stream:
            while block := stream.read(1 << 20):
                window, before = before + block, block[-200:]
                if (b"f>" in window or b"<f " in window) and pattern.search(window):
                    return True
        return False

    @cached_property
    def _saves_zeros(self) -> bool:
        """Programs that cannot calculate, such as XlsxWriter, save 0 and ask for a calculation on loading."""
        return any(each.get("fullCalcOnLoad") in ("1", "true") for each in self._elements("workbook.xml", "calcPr"))

    @cached_property
    def _sheet_parts(self) -> dict[str, str]:
        targets = {each.get("Id"): each.get("Target") for each in self._elements("_rels/workbook.xml.rels", "*")}
        return {
            sheet.get("name"): part_name("xl/workbook.xml", targets[value])
            for sheet in self._elements("workbook.xml", "sheet")
            for key, value in sheet.items()
            if key.endswith("}id") and value in targets
        }

    @cached_property
    def _padded_styles(self) -> dict[str, int]:
        """The number of digits, for each cell style whose number format is all zeros."""
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in self._elements("styles.xml", "numFmt")}
        styles = [style for styles in self._elements("styles.xml", "cellXfs") for style in styles]
        formats = {str(index): codes.get(style.get("numFmtId"), "") for index, style in enumerate(styles)}
        return {index: len(code) for index, code in formats.items() if len(code) > 1 and not code.strip("0")}

    def _elements(self, name: str, tag: str) -> list[Any]:
        if f"xl/{name}" not in self.package.namelist():
            return []
        return list(parse_xml(self.package.read(f"xl/{name}")).iter(f"{{*}}{tag}"))


def _column_index(reference: str | None, default: int) -> int:
    """Give 27 for `AB3`."""
    if not (match := _REFERENCE.fullmatch(reference or "")):
        return default
    index = 0
    for letter in match[1]:
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1
