"""From the paths that a user gives to passages, whatever their format."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from wsdtag.document import Passage, passages_of
from wsdtag.errors import WsdtagError
from wsdtag.formats.jsonl import read_records
from wsdtag.formats.source import Source
from wsdtag.progress import say
from wsdtag.text.sentences import split_sentences
from wsdtag.text.tokens import Tokenizer

FORMATS_BY_SUFFIX = {
    ".txt": "text",
    ".text": "text",
    ".xml": "raganato",
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_XML_OPENINGS = ("<?xml", "<corpus")


@dataclass
class Input:
    source: Source
    format: str
    chunks: Iterator[str] | None = None  # of a stream that was opened to tell its format


def find_sources(paths: Sequence[str], encoding: str, ignored: Path | None = None) -> list[Source]:
    """A folder stands for its files with a known extension, less hidden ones and `ignored`."""
    sources = []
    for given in paths or ["-"]:
        if given == "-":
            sources.append(Source(None, encoding))
        elif os.path.isdir(given):
            found = [Source(Path(name), encoding, name) for name in _files_under(given, ignored)]
            known = [source for source in found if _is_known(source)]
            if len(known) < len(found):
                say(
                    f"{given}: skipped {len(found) - len(known)} of {len(found)} files. "
                    f"Only {', '.join(FORMATS_BY_SUFFIX)} are read, also with .gz, but no .key.txt."
                )
            sources += known
        elif os.path.lexists(given):
            sources.append(Source(Path(given), encoding, given))
        else:
            raise WsdtagError(f"{given}: no such file or folder. Check the path.")
    return sources


def _is_known(source: Source) -> bool:
    is_keys = source.name.lower().removesuffix(".gz").endswith(".key.txt")
    return source.suffix in FORMATS_BY_SUFFIX and not is_keys


def _files_under(folder: str, ignored: Path | None) -> list[str]:
    def refuse(error: OSError) -> None:
        raise WsdtagError(f"{error.filename}: cannot be listed ({error.strerror}). Check access.")

    left_out = ignored and ignored.resolve()
    names: list[str] = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f).resolve() != left_out]
        names += [os.path.join(parent, name) for name in files if name[0] != "."]
    return sorted(names)


def identify(source: Source, chosen: str | None) -> Input:
    """Tell an input's format, by the user's choice, its extension or its opening."""
    known = chosen or FORMATS_BY_SUFFIX.get(source.suffix, "text")
    if chosen or known != "text":
        return Input(source, known)
    chunks, seen, opening = source.chunks(), [], ""
    for chunk in chunks:
        seen.append(chunk)
        opening = (opening + chunk).lstrip()
        if len(opening) >= len("<corpus"):
            break
    found = "raganato" if opening.startswith(_XML_OPENINGS) else "text"
    return Input(source, found, chain(seen, chunks) if source.is_stream else None)


def read_passages(inputs: Iterable[Input], tokenizer: Callable[[], Tokenizer]) -> Iterator[Passage]:
    """`tokenizer` is called only for raw text, since it needs a model to be loaded."""
    doc_ids = (f"d{number:03d}" for number in count())
    owners: dict[str, Input] = {}
    for item in inputs:
        source, chunks = item.source, item.chunks
        if item.format == "text":
            text = chunks or source.chunks()
            sentences = split_sentences(text, tokenizer(), source.name, next(doc_ids))
            yield from passages_of(source.name, sentences)
        elif item.format == "raganato":
            yield from _raganato_passages(item, owners)
        elif item.format == "conllu":
            from wsdtag.formats.conllu import read_conllu

            for sentences in read_conllu(source, chunks, next(doc_ids)):
                yield from passages_of(source.name, sentences)
        else:
            records = read_records(source, chunks) if item.format == "jsonl" else _lines(item)
            for (name, record), doc_id in zip(records, doc_ids, strict=False):
                sentences = split_sentences([record], tokenizer(), name, doc_id)
                yield from passages_of(name, sentences, record, doc_id)


def refuse_shared_ids(inputs: Sequence[Input]) -> None:
    """Look ahead, where files can be read twice, so that a refused run writes nothing."""
    files = [item for item in inputs if item.format == "raganato" and not item.source.is_stream]
    owners: dict[str, Input] = {}
    for item in files if len(files) > 1 else ():
        for _ in _raganato_passages(item, owners):
            pass


def _lines(item: Input) -> Iterator[tuple[str, str]]:
    for number, line in item.source.lines(item.chunks):
        yield f"{item.source.name}:{number}", line


def _raganato_passages(item: Input, owners: dict[str, Input]) -> Iterator[Passage]:
    from wsdtag.formats.raganato import read_raganato

    for doc, sentences in read_raganato(item.source, item.chunks):
        for passage in passages_of(doc, sentences):
            for target in chain.from_iterable(s.targets or () for s in passage.sentences):
                if owners.setdefault(target.id, item) is not item:
                    raise WsdtagError(
                        f"{owners[target.id].source.name} and {item.source.name} both have the id "
                        f"{target.id}, so a scorer would merge their answers. "
                        "Use --output-dir for one output per input."
                    )
            yield passage
