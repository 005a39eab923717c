"""Writing a file that only its owner may read."""

import os
from pathlib import Path


def write_private(path: Path, data: bytes, draft: Path | None = None) -> None:
    """Raises OSError, and leaves the file as it was, if it cannot be written. Writers must not share a `draft`."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = draft or path.with_suffix(".draft")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
