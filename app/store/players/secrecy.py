"""What is stored in place of a secret, so that a backup signs nobody in."""

import hashlib


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def masked(data: bytes, key: str) -> bytes:
    """The data, unreadable without this key, which must mask nothing else. Masking it again unmasks it."""
    mask = hashlib.shake_256(key.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
