"""RIS, as reference managers and literature databases export it."""

from kg.errors import InputError
from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.collection import Record, collection, doi_link, records_frame
from kg.readers.documents.tagged_lines import Fields, tagged_records
from kg.readers.source import Source


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    records = list(tagged_records(source.plain_text, first_tag="TY"))
    for number, fields in enumerate(records, 1):
        if len(fields.get("ER", ())) != 1:
            problem = f"record {number} does not run from one TY line to one ER line."
            raise InputError.at(source.path, problem, "If the file is cut short, export it again.")
    separator = options.list_separator or ";"
    return collection(records_frame(_record(fields, separator) for fields in records), "RIS", mint)


def _record(fields: Fields, separator: str) -> Record:
    # EndNote writes one KW tag, and then a keyword a line.
    keywords = "\n".join(fields.get("KW", ())).replace(separator, "\n").split("\n")
    return Record(
        id=fields.first("ID", "DO", "AN"),
        title=fields.first("TI", "T1", "CT", "BT"),
        year=fields.first("PY", "Y1", "DA"),
        abstract=fields.first("AB", "N2"),
        keywords=[keyword.strip() for keyword in keywords],
        authors=fields.all("AU", "A1"),
        links=doi_link(fields.first("DO")) or fields.all("UR")[:1],
    )
