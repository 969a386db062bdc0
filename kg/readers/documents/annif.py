"""Annif's corpus format: a text, a tab, and the IRIs of its subjects in angle brackets."""

import re

from kg.errors import InputError
from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.collection import Record, collection, records_frame
from kg.readers.source import Source

_IRI = re.compile(r'[A-Za-z]+:[^\s<>"]+')


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    records = []
    for number, line in enumerate(source.plain_text.split("\n"), 1):
        if not line.strip():
            continue
        title, tab, subjects = line.partition("\t")
        if not tab:
            remedy = "Write each document as its text, a tab, and <IRI> <IRI>."
            raise InputError.at(source.path, "there is no tab.", remedy, line=number)
        records.append(Record(title=title.strip(), keywords=_IRI.findall(subjects)))
    return collection(records_frame(records), "Annif TSV", mint)
