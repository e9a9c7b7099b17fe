"""What the site's service worker has noted."""

from tests.waiting import until

NOTED = "name => caches.match(name).then(note => note?.text())"


def wait_until_whole(me, host):
    until(lambda: me.page.evaluate(NOTED, host.url + "in-use"), me.page)


def wait_for_snapshot(page, host, text):
    until(lambda: text in (page.evaluate(NOTED, host.url + "snapshot") or ""), page)


def python_of(me):
    def found():
        return [w for w in me.page.context.service_workers if w.url.endswith("/worker.js")]

    until(found, me.page)
    [worker] = found()
    return worker


def stored(me):
    return me.page.evaluate("({ ...localStorage })")
