from tests.hosting.conftest import empty_database, folder  # noqa: F401
