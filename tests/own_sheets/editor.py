"""The sheet's editor, as a browser without JavaScript follows its links and sends its forms."""

from scoresheet.own_sheets.editor.packing import pack, unpack
from tests.visitor import fields_of, parse, words


class Editor:
    def __init__(self, visitor, sheet=None):
        self.visitor = visitor
        self.go(visitor.url + "change/" + (f"?sheet={pack(sheet)}" if sheet else ""))

    def go(self, address, query=None):
        self.reply = self.visitor.client.get(address, query, follow=True)
        self.address, self.page = self.reply.wsgi_request.get_full_path(), parse(self.reply)
        return self

    def open(self, line):
        return self.go(self.page.find(id=f"line-{line}")["href"])

    def line(self, line):
        return words(self.page.find(id=f"line-{line}"))

    @property
    def fields(self):
        return fields_of(self.page.select_one("main form"))

    def press(self, action, changes=None, name="do"):
        """A change to None unticks a box."""
        assert self.page.find("button", {"name": name, "value": action})
        assert set(changes or {}) <= {field["name"] for field in self.page.select("form [name]")}
        sent = self.fields | (changes or {}) | {name: action}
        query = {name: value for name, value in sent.items() if value is not None}
        return self.go(self.page.select_one("main form")["action"], query)

    def done(self, changes=None):
        return self.press("done", changes)

    def save(self, later=False, **more):
        address = self.page.select_one("main form")["action"]
        if later:
            address = self.page.select_one("#save-for-later")["formaction"]
        return self.visitor.client.post(address, self.fields | more)

    @property
    def sheet(self):
        return unpack(self.fields["sheet"])

    def box(self, key):
        return next(box for box in self.sheet.boxes if box.key == key)

    @property
    def said(self):
        """What stands above the fields: an example, or a fault."""
        return words(self.page.select_one("#preview p:not(.thrown)"))
