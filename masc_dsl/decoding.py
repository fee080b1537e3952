"""Bytes to text, for files as people save them."""


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        return str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or data.decode(errors="replace"))
