from dataclasses import dataclass

from kg.store import Location


@dataclass(frozen=True, kw_only=True)
class Settings:
    store: Location = None
    host: str = "127.0.0.1"
    port: int = 8717
    timeout: float = 30  # seconds, for each query
    workers: int = 4  # queries that run at once
    worker_bytes: int = 4 << 30
    request_bytes: int = 1 << 20
