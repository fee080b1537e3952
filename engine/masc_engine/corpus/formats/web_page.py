"""A saved web page: its article, as trafilatura finds it."""

import warnings
from collections.abc import Iterator

from masc_dsl.errors import InputError
from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.formats.plain import document_record
from masc_engine.corpus.formats.superscripts import flatten_markup
from masc_engine.corpus.records import Record

OPENING = r"(?is)(<[?!].{0,300}?>\s*)?<(!doctype\s+)?html\b"


def read_web_page(file: OpenFile, column: str | None) -> Iterator[Record]:
    with warnings.catch_warnings(action="ignore"):  # urllib3 remarks on proxies, and nothing is fetched here
        from trafilatura import bare_extraction, load_html

    no_article = InputError(f"{file.name}: the page holds no article text; save the article itself")
    if (page := load_html(file.text())) is None:
        raise no_article
    flatten_markup(page)
    article = bare_extraction(
        page,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if article is None or isinstance(article, dict) or not article.text:
        raise no_article
    yield document_record(file, article.text.replace("\n", "\n\n"), article.title, article.date)
