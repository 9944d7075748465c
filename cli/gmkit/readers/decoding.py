"""From the bytes that editors, Windows and `cat` leave, to text."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from gmkit.errors import InputError, Warn

_UTF16_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE)


def decode(data: bytes, source: str, warn: Warn = lambda warning: None) -> str:
    if b"\0" in data or data.startswith(_UTF16_MARKS):
        # Files joined by `cat` or `>>` may differ, so each mark at the start of a line begins anew.
        files = re.split(rb"(?:(?<=\n)|(?<=\n\0))(?=\xff\xfe|\xfe\xff)", data)
        text = "".join(_decode_file(each, source, warn) for each in files)
    else:
        text = _decode_narrow(data, source, warn)
    if "\0" in text:
        raise InputError(f"{source} is not text that gmkit can read. Save it as UTF-8.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\ufeff" in text:
        # A mark is where a file began: at the start of a line, or before a header that ends one.
        text = re.sub(r"(?m)^\ufeff+", "", text)
        text = re.sub(r"(?m)\ufeff(?=\[+\w+\]+ *$)", "\n", text)
    return text.removesuffix("\x1a")


def _decode_file(data: bytes, source: str, warn: Warn) -> str:
    if not data.startswith(_UTF16_MARKS):
        return _decode_narrow(data, source, warn)
    # Whole lines past the last wide ASCII character were appended in a narrow encoding.
    end = (data.rfind(b"\0") + 2) // 2 * 2
    end = end if b"=" in data[end:] and b"\n" in data[end:] else len(data)
    try:
        return data[:end].decode("utf-16") + _decode_narrow(data[end:], source, warn)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{source}, byte {error.start + 1:,}: broken UTF-16. Save it as UTF-8."
        ) from None


def _decode_narrow(data: bytes, source: str, warn: Warn) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Line by line, so that one Windows-1252 block does not garble the UTF-8 ones around it.
    lines = []
    for number, line in enumerate(data.splitlines(keepends=True), 1):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(_decode_windows(line.replace(BOM_UTF8, b""), f"{source}, line {number}"))
    warn(
        f"{source} is not UTF-8, so it was read as Windows-1252. "
        "If any letter looks wrong, save it as UTF-8."
    )
    return "".join(lines)


def _decode_windows(line: bytes, place: str) -> str:
    try:
        return line.decode("cp1252")
    except UnicodeDecodeError:
        raise InputError(f"{place}: neither UTF-8 nor Windows-1252. Save it as UTF-8.") from None
