"""Writes CoNLL-U. A sentence that was read from CoNLL-U keeps its lines, and only the cells that changed are new.

So if `Tree.words` gives "Rain" another lemma, and the tree was read from

    # sent_id = 7
    1   Rain   rain   NOUN   NN    _   2   nsubj   2:nsubj   Gloss=rain
    2   fell   fall   VERB   VBD   _   0   root    0:root    _

then the comment, the second word's line, and the first word's DEPS and MISC come back byte for byte.
"""

import re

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
_LINE_OR_CELL_END = re.compile(r"[\t\n\r]")

_LineCells = dict[str, str]  # a word's line, by the names of its columns


class ConlluWriter:
    """Writes the sentences of one file, and declares their columns wherever those change."""

    def __init__(self) -> None:
        self._columns: tuple[str, ...] = STANDARD_COLUMNS

    def write(self, tree: Tree) -> str:
        """The sentence's lines, and the blank line that ends them."""
        block = (tree.block and _updated(tree.block, tree)) or _new_block(tree)
        declaration = f"# global.columns = {' '.join(block.columns)}"
        text = block.text
        if declared := DECLARATION.findall(text):
            if tuple(declared[-1].split()) != block.columns:
                text = DECLARATION.sub(lambda _: declaration, text)
        elif block.columns != self._columns:
            text = f"{declaration}\n{text}"
        self._columns = block.columns
        return f"{text}\n\n"


def _new_block(tree: Tree) -> ConlluBlock:
    lines = [_text_comment(tree)]
    for index, (word, form, after) in enumerate(zip(tree.words, tree.spellings(), tree.gaps(), strict=True)):
        notes = {
            "NER": word.ent,
            "SpaceAfter": "" if after else "No",
            "SpacesAfter": "" if after == " " else escape_spaces(after),
            "SpacesBefore": "" if index else escape_spaces(tree.text[: word.start]),
        }
        misc = "|".join(f"{key}={value}" for key, value in notes.items() if value)
        cells = _cells(word, tree) | {"ID": str(index + 1), "FORM": _cell(form), "MISC": _cell(misc)}
        lines.append(_line(cells, STANDARD_COLUMNS))
    return ConlluBlock("\n".join(lines), STANDARD_COLUMNS)


def _updated(block: ConlluBlock, tree: Tree) -> ConlluBlock | None:
    """The block with the values that the tree's words now have. None if words were added or removed."""
    lines = block.text.split("\n")
    rows = {
        number: dict(zip(block.columns, line.split("\t"), strict=True))
        for number, line in enumerate(lines)
        if line.strip() and not line.startswith("#")
    }
    word_rows = [row for row in rows.values() if is_word_id(row.get("ID", "1"))]
    if len(word_rows) != len(tree.words):
        return None
    changes = [_changes(row, word, tree) for row, word in zip(word_rows, tree.words, strict=True)]
    if not any(changes):
        return block
    for row, changed in zip(word_rows, changes, strict=True):
        row.update(changed)
    # CoNLL-U Plus may lack a column that now has a value.
    columns = tuple(dict.fromkeys([*block.columns, *(name for changed in changes for name in changed)]))
    for number, row in rows.items():
        lines[number] = _line(row, columns)
    if any("FORM" in changed for changed in changes):
        lines = [_text_comment(tree) if _TEXT_COMMENT.match(line) else line for line in lines]
    return ConlluBlock("\n".join(lines), columns)


def _changes(row: _LineCells, word: Word, tree: Tree) -> _LineCells:
    changes = {name: cell for name, cell in _cells(word, tree).items() if cell != (row.get(name) or "_")}
    if word.ent != entity_in(misc := row.get("MISC", "_")):
        notes = [note for note in misc.split("|") if note != "_" and note.partition("=")[0] not in ENTITY_KEYS]
        changes["MISC"] = _cell("|".join([*notes, f"NER={word.ent}"] if word.ent else notes))
    return changes


def _cells(word: Word, tree: Tree) -> _LineCells:
    cells = {column: _cell(getattr(word, field)) for field, column in COLUMN_OF.items()}
    return cells | {"HEAD": str(word.head + 1) if tree.scheme else "_"}


def _cell(value: str) -> str:
    return _LINE_OR_CELL_END.sub(" ", value) or "_"


def _line(cells: _LineCells, columns: tuple[str, ...]) -> str:
    return "\t".join(cells.get(name, "_") for name in columns)


def _text_comment(tree: Tree) -> str:
    return f"# text = {' '.join(tree.text.split())}"
