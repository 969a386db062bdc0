"""MEDLINE, which PubMed exports as "PubMed format" or `.nbib`."""

from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.collection import Record, collection, doi_link, records_frame
from kg.readers.documents.tagged_lines import Fields, tagged_records
from kg.readers.source import Source


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    records = map(_record, tagged_records(source.plain_text, first_tag="PMID"))
    return collection(records_frame(records), "MEDLINE", mint)


def _record(fields: Fields) -> Record:
    # In `*Birds/genetics` the heading is Birds: the star marks a major topic, the rest qualifies.
    headings = [heading.partition("/")[0] for heading in fields.all("MH")]
    dois = [id.removesuffix(" [doi]") for id in fields.all("LID", "AID") if id.endswith("[doi]")]
    return Record(
        id=fields.first("PMID"),
        title=fields.first("TI", "BTI"),
        year=fields.first("DP"),
        abstract=fields.first("AB"),
        keywords=[keyword.lstrip("*").strip() for keyword in headings + fields.all("OT")],
        authors=fields.all("FAU") or fields.all("AU"),
        links=doi_link(next(iter(dois), None)),
    )
