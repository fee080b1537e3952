"""Bytes to text, for files as people save them."""


def decode(data: bytes) -> str:
    # Left to guess, charset-normalizer takes many a short UTF-8 text for Windows-1252.
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=float("inf")).best()
        return str(best or data.decode(errors="replace"))
