import gzip

import brotli
import pytest


@pytest.mark.parametrize("name", ["js/store.js", "css/base.css", "django_htmx/htmx-2.min.js"])
def test_a_file_is_compressed_and_kept_for_good(client, settings, name):
    plain = client.get(settings.STATIC_URL + name)
    packed = client.get(settings.STATIC_URL + name, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.content) == plain.content
    assert "immutable" in packed["Cache-Control"]


def test_a_browser_that_takes_brotli_gets_it(client, settings):
    address = settings.STATIC_URL + "js/store.js"
    packed = client.get(address, headers={"Accept-Encoding": "gzip, deflate, br, zstd"})
    assert brotli.decompress(packed.content) == client.get(address).content
    assert (packed["Content-Encoding"], packed["Vary"]) == ("br", "Accept-Encoding")


@pytest.mark.parametrize("accepted", ["", "gzip", "br"])
@pytest.mark.parametrize("name", ["js/store.js", "js/print-button.js", "icon-192.png"])
def test_a_file_has_a_length_so_that_the_connection_stays_open(client, settings, name, accepted):
    response = client.get(settings.STATIC_URL + name, headers={"Accept-Encoding": accepted})
    assert int(response["Content-Length"]) == len(response.content) > 0


@pytest.mark.parametrize(
    ("name", "kind"),
    [("js/main.js", "text/javascript"), ("app.webmanifest", "application/manifest+json")],
)
def test_a_file_has_its_type(client, settings, name, kind):
    assert client.get(settings.STATIC_URL + name)["Content-Type"].startswith(kind)


def test_a_page_of_another_version_gets_none_of_todays_scripts(client):
    assert client.get("/static/0123abcd/js/recover.js").status_code == 404


@pytest.mark.parametrize("name", ["../manage.py", "../../manage.py", "js/", "js/nothing.js"])
def test_nothing_else_is_served(client, settings, name):
    assert client.get(settings.STATIC_URL + name).status_code == 404
