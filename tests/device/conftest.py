import pytest

from scoresheet.device import site
from tests.browser.chromium import PHONE, launch_options
from tests.file_host import FileHost


@pytest.fixture
def host(tmp_path, site_files):
    with FileHost(tmp_path / "host") as host:
        site.publish(host.folder, site_files)
        yield host


@pytest.fixture
def browser(playwright, tmp_path):
    """Each call starts the same browser anew."""
    launch = playwright.chromium.launch_persistent_context
    return lambda **kind: launch(tmp_path / "profile", **launch_options(**kind), **PHONE)
