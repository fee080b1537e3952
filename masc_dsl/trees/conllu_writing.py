"""Writes CoNLL-U. A sentence that was read from CoNLL-U keeps its lines, and only the cells that changed are new.

So if `Tree.words` gives "Rain" another lemma, and the tree was read from

    # sent_id = 7
    1   Rain   rain   NOUN   NN    _   2   nsubj   2:nsubj   Gloss=rain
    2   fell   fall   VERB   VBD   _   0   root    0:root    _

then the comment, the second word's line, and the first word's DEPS and MISC come back byte for byte.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from masc_dsl.trees.conllu import (
    COLUMN_OF,
    DECLARATION,
    ENTITY_KEYS,
    STANDARD_COLUMNS,
    entity_in,
    escape_spaces,
    is_word_id,
)
from masc_dsl.trees.tree import ConlluBlock, Tree, Word

_TEXT_COMMENT = re.compile(r"#\s*text\s*=")
_ENTITY_NOTE = re.compile(f"(?:{'|'.join(ENTITY_KEYS)})=")
_LINE_OR_CELL_END = re.compile(r"[\t\n\r]")

LineCells = dict[str, str]  # a word's line, by the names of its columns


class ConlluWriter:
    """Writes the sentences of one file, and declares their columns wherever those change."""

    def __init__(self) -> None:
        self._columns: tuple[str, ...] = STANDARD_COLUMNS

    def write(self, tree: Tree) -> str:
        """The sentence's lines, and the blank line that ends them."""
        return self.write_block(block_of(tree))

    def write_block(self, block: ConlluBlock) -> str:
        declaration = f"# global.columns = {' '.join(block.columns)}"
        text = block.text
        if declared := DECLARATION.findall(text):
            if tuple(declared[-1].split()) != block.columns:
                text = DECLARATION.sub(lambda _: declaration, text)
        elif block.columns != self._columns:
            text = f"{declaration}\n{text}"
        self._columns = block.columns
        return f"{text}\n\n"


def cells_of(tree: Tree, column: str) -> list[str]:
    """What each word has in DEPS or MISC. `_` is the empty string."""
    block = tree.block or _new_block(tree)
    cells = (row.get(column, "_") for row in _word_rows(rows_of(block)))
    return ["" if cell == "_" else cell for cell in cells]


def with_cells(tree: Tree, cells: Mapping[tuple[int, str], str]) -> Tree:
    """The sentence with new values in DEPS or MISC, each under its word's index and its column."""
    block = tree.block or _new_block(tree)
    if not tree.block:  # its lines have the source's spelling, and the words must agree with them
        words = (word._replace(text=form) for word, form in zip(tree.words, tree.spellings(), strict=True))
        tree = replace(tree, words=tuple(words))
    rows = rows_of(block)
    word_rows = _word_rows(rows)
    for (word, column), value in cells.items():
        word_rows[word][column] = _cell(value)
    return replace(tree, block=_with_rows(block, rows))


def block_of(tree: Tree) -> ConlluBlock:
    """The sentence's lines as they would be written."""
    return (tree.block and _updated(tree.block, tree)) or _new_block(tree)


def rows_of(block: ConlluBlock) -> dict[int, LineCells]:
    """The lines that are not comments, by their numbers."""
    return {
        number: dict(zip(block.columns, line.split("\t"), strict=True))
        for number, line in enumerate(block.text.split("\n"))
        if line.strip() and not line.startswith("#")
    }


def _word_rows(rows: Mapping[int, LineCells]) -> list[LineCells]:
    return [row for row in rows.values() if is_word_id(row["ID"])]


def _with_rows(block: ConlluBlock, rows: Mapping[int, LineCells]) -> ConlluBlock:
    """A column that only some row has is added to all."""
    columns = tuple(dict.fromkeys([*block.columns, *(name for row in rows.values() for name in row)]))
    lines = (line_of(rows[at], columns) if at in rows else line for at, line in enumerate(block.text.split("\n")))
    return ConlluBlock("\n".join(lines), columns)


def _new_block(tree: Tree) -> ConlluBlock:
    lines = [_text_comment(tree)]
    for index, (word, form, after) in enumerate(zip(tree.words, tree.spellings(), tree.gaps(), strict=True)):
        notes = [f"NER={word.ent}"] * bool(word.ent) + spacing_notes(after)
        if index == 0 and word.start:
            notes.append(f"SpacesBefore={escape_spaces(tree.text[: word.start])}")
        misc = "|".join(notes)
        cells = _cells(word, tree) | {"ID": str(index + 1), "FORM": _cell(form), "MISC": _cell(misc)}
        lines.append(line_of(cells, STANDARD_COLUMNS))
    return ConlluBlock("\n".join(lines), STANDARD_COLUMNS)


def _updated(block: ConlluBlock, tree: Tree) -> ConlluBlock | None:
    """The block with the values that the tree's words now have. None if words were added or removed."""
    lines, columns = block.text.split("\n"), block.columns
    numbers = _word_lines(lines, columns)
    if len(numbers) != len(tree.words):
        return None
    is_respelled = False
    for place, (number, word) in enumerate(zip(numbers, tree.words, strict=True), 1):
        if columns == STANDARD_COLUMNS and _is_plainly_unchanged(lines[number], place, word):
            continue
        row = dict(zip(columns, lines[number].split("\t"), strict=True))
        changes = _changes(row, word, tree)
        if not changes.keys() <= row.keys():  # CoNLL-U Plus may lack a column that now has a value
            rows = rows_of(block)
            rows[number] |= {name: "_" for name in changes if name not in row}
            return _updated(_with_rows(block, rows), tree)
        lines[number] = line_of(row | changes, columns)
        is_respelled |= "FORM" in changes
    return ConlluBlock("\n".join(with_text_comment(lines, tree) if is_respelled else lines), columns)


def _word_lines(lines: list[str], columns: tuple[str, ...]) -> list[int]:
    at = columns.index("ID")
    return [
        n for n, line in enumerate(lines) if "\t" in line and line[0] != "#" and line.split("\t", at + 1)[at].isdigit()
    ]


def _is_plainly_unchanged(line: str, number: int, word: Word) -> bool:
    """A quick test that most lines pass, and that spares taking them apart."""
    text, _, _, lemma, tag, pos, morph, ent, head, dep = word
    cells = f"{number}\t{text}\t{lemma or '_'}\t{pos or '_'}\t{tag or '_'}\t{morph or '_'}\t{head + 1}\t{dep or '_'}\t"
    return line.startswith(cells) and not ent and not _ENTITY_NOTE.search(line, len(cells))


def with_text_comment(lines: Iterable[str], tree: Tree) -> list[str]:
    """The lines, with the tree's text in the `# text` comment if they have one."""
    return [_text_comment(tree) if _TEXT_COMMENT.match(line) else line for line in lines]


def spacing_notes(gap: str) -> list[str]:
    """What MISC says of a word that this follows."""
    return [] if gap == " " else [f"SpacesAfter={escape_spaces(gap)}" if gap else "SpaceAfter=No"]


def _changes(row: LineCells, word: Word, tree: Tree) -> LineCells:
    changes = {name: cell for name, cell in _cells(word, tree).items() if cell != (row.get(name) or "_")}
    if word.ent != entity_in(misc := row.get("MISC", "_")):
        notes = [note for note in misc.split("|") if note != "_" and note.partition("=")[0] not in ENTITY_KEYS]
        changes["MISC"] = _cell("|".join([*notes, f"NER={word.ent}"] if word.ent else notes))
    return changes


def _cells(word: Word, tree: Tree) -> LineCells:
    cells = {column: _cell(getattr(word, field)) for field, column in COLUMN_OF.items()}
    return cells | {"HEAD": str(word.head + 1) if tree.scheme else "_"}


def _cell(value: str) -> str:
    return _LINE_OR_CELL_END.sub(" ", value) or "_"


def line_of(cells: LineCells, columns: tuple[str, ...]) -> str:
    return "\t".join(cells.get(name, "_") for name in columns)


def _text_comment(tree: Tree) -> str:
    return f"# text = {' '.join(tree.text.split())}"
