"""Creates and upgrades the database, also when its folder is deleted under a running server."""

import threading
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from . import data_folder

_lock = threading.Lock()
_thread = threading.local()


def prepare() -> None:
    data_folder.create()
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise data_folder.Unusable(error) from None
    finally:
        connection.close()


def follow_the_file() -> None:
    """An open connection would go on writing to a deleted file, and report scores as saved."""
    file = Path(connection.settings_dict["NAME"])
    with _lock:
        if not file.exists():
            connection.close()
            prepare()
        identity = file.stat().st_ino
    if getattr(_thread, "identity", identity) != identity:
        connection.close()
    _thread.identity = identity
