"""Bytes to text."""

from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    """Text in UTF-8, in Windows' Western code page, or in what its byte order mark names."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
