"""Reading the members of a ZIP file, never further than a given size."""

import copy
import zipfile
import zlib


class UnknownMethod(Exception):
    """A member is packed in a way that cannot be read here."""


def start_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    """A member's first `size` bytes."""
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with archive.open(member) as file:
            return file.read(size)
    # `zipfile` unpacks the other methods without a limit, however little is asked for.
    unpack = {zipfile.ZIP_BZIP2: _bzip2, zipfile.ZIP_LZMA: _lzma}.get(member.compress_type)
    if unpack is None:
        raise UnknownMethod
    content = unpack(_packed(archive, member), size)[: member.file_size]
    if len(content) < size and zlib.crc32(content) != member.CRC:
        raise zipfile.BadZipFile
    return content


def _packed(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    as_stored = copy.copy(member)
    as_stored.compress_type = zipfile.ZIP_STORED
    as_stored.file_size = member.compress_size
    del as_stored.CRC  # which is of the unpacked bytes
    return archive.read(as_stored)


# Python can be built without these two modules, so they are imported when a file needs them.
def _bzip2(packed: bytes, size: int) -> bytes:
    import bz2

    return bz2.BZ2Decompressor().decompress(packed, size)


def _lzma(packed: bytes, size: int) -> bytes:
    import lzma

    # ZIP has its own header of nine bytes. The dictionary need be no larger than what is read.
    settings, stream, unknown_length = packed[4:5], packed[9:], b"\xff" * 8
    header = settings + size.to_bytes(4, "little") + unknown_length
    try:
        return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(header + stream, size)
    except lzma.LZMAError:
        raise zipfile.BadZipFile from None
