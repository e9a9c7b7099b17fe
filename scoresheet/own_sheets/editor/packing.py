"""The sheet being edited, as a short text that an address can carry.

So Back and reload keep the work, and the server stores nothing until the sheet is saved.
"""

import base64
import json
import zlib

from rules.box.declaration import Declaration
from rules.errors import Malformed
from rules.game_file.sheet_format import read_sheet, write_sheet
from rules.text import _

MOST_UNPACKED = 256 * 1024  # bytes; several times the largest sheet


def pack(declaration: Declaration) -> str:
    text = json.dumps(write_sheet(declaration), ensure_ascii=False, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> Declaration:
    try:
        squeezed = base64.urlsafe_b64decode(packed + "==")
        data = json.loads(zlib.decompressobj().decompress(squeezed, MOST_UNPACKED))
    except (ValueError, zlib.error, RecursionError):
        text = _("This address holds only part of a sheet. Go back, or copy the whole address.")
        raise Malformed("bad_address", text) from None
    return read_sheet(data)
