"""The one folder that holds everything the server keeps: the database, its backups, the secret."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path


class Unusable(Exception):
    def __init__(self, reason: object) -> None:
        super().__init__(
            f"Cannot use the data folder {path()}: {reason}. "
            "Set SCORESHEET_DATA to a folder that you can write to."
        )


def path() -> Path:
    if named := os.environ.get("SCORESHEET_DATA"):
        return Path(named).expanduser().absolute()

    from platformdirs import user_data_path

    return user_data_path("scoresheet", appauthor=False)


def create() -> None:
    try:
        path().mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path()).close()
        _store_secret(secret())
    except FileExistsError:
        raise Unusable("it is a file") from None
    except OSError as error:
        raise Unusable(error.strerror) from None


@cache
def secret() -> str:
    return _store_secret(secrets.token_urlsafe(50))


def replace_secret(new: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path(), delete=False) as draft:
        draft.write(new + "\n")
    Path(draft.name).replace(path() / "secret")
    secret.cache_clear()


def replaced_secret() -> str | None:
    """The secret that a restore has put in the folder since this process read it, if any."""
    if os.environ.get("SCORESHEET_SECRET"):
        return None
    try:
        stored = (path() / "secret").read_text(errors="replace").partition("\n")[0]
    except OSError:
        return None  # `create` puts back the one in use
    if not stored or stored == secret():
        return None
    secret.cache_clear()
    return secret()


def _store_secret(proposed: str) -> str:
    """Returns the secret in the folder, which is the proposed one only if there was none."""
    file = path() / "secret"
    if not file.exists() or not file.stat().st_size:
        path().mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(file, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            stream.write(proposed + "\n")
    # If two processes started together both appended, the first line decides for both.
    return file.read_text(errors="replace").splitlines()[0] or proposed
