"""Reading a JSON file that has a version. One that is damaged or newer is reported, and never changed."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from numerica_protocol.errors import NumericaError
from numerica_protocol.files.text_encoding import decode
from numerica_protocol.wire.commands import explain

File = TypeVar("File", bound=BaseModel)


class FileTrouble(NumericaError):
    pass


class _Heading(BaseModel):
    version: int


def read_versioned(path: Path, kind: type[File]) -> File | None:
    """None if there is no such file. No error quotes the file, which may hold keys."""
    newest = kind.model_fields["version"].default
    try:
        text = decode(path.read_bytes())
        if (version := _Heading.model_validate_json(text).version) > newest:
            raise FileTrouble(f"{path} has version {version}, and this Numerica reads up to {newest}. Update it.")
        return kind.model_validate_json(text)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FileTrouble(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError as error:
        advice = "Mend it, put a backup there, or move it away."
        raise FileTrouble(f"{path} is damaged, and was left as it is. {explain(error)} {advice}") from None
