"""What both ends work out from a device's key. A server keeps only the key's hash."""

import hashlib
import hmac


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def device_id(hashed_key: str) -> str:
    """Public: neither the key nor its hash can be found from it."""
    return key_hash(hashed_key)[:16]


def proof(hashed_key: str, nonce: str, address: str) -> str:
    return hmac.new(hashed_key.encode(), f"{nonce} {address}".encode(), "sha256").hexdigest()
