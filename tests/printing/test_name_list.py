import pytest
from django.core.exceptions import ValidationError

from scoresheet.printing.name_list import read


@pytest.mark.parametrize(
    "text",
    [
        "Ada\r\nBo\r\n\r\n \t\r\nCy Lee\r\n",
        "Ada, Bo,Cy Lee,",
        "Ada; Bo; Cy Lee",
        "Ada\tBo\t\tCy Lee",
        "Ada, Bo\nCy Lee",
        "1. Ada\n2) Bo\n(3) Cy Lee\n4.",
        "1.Ada, 2.Bo, 3.Cy Lee",
        "1\tAda\n2\tBo\n3\tCy Lee\n4\t",
        "1 Ada\n2 Bo\n3 Cy Lee",
        "1,Ada\n2,Bo\n3,Cy Lee",
        "1 - Ada\n#2 Bo\nc) Cy Lee",
        "- Ada\n* Bo\n•\tCy Lee",
        "\uf0b7\tAda\n- [x] Bo\n\u2060 3. \u2060Cy\u00a0Lee",
        '"Ada","Bo","Cy Lee"',
        "Ada、Bo\uff0cCy Lee",
    ],
)
def test_a_list_as_people_paste_it(text):
    assert read(text) == ("Ada", "Bo", "Cy Lee")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Lee, Ada\nNg, Bo\nOz, Cy", ("Lee, Ada", "Ng, Bo", "Oz, Cy")),
        ("1\tAda\tLee\n2\tBo\tNg\n3\tCy\tOz", ("Ada Lee", "Bo Ng", "Cy Oz")),
        ("Ada\tLee\nBo\t\nCy\tOz\nDi\tNg", ("Ada Lee", "Bo", "Cy Oz", "Di Ng")),
        ('"Lee, Ada"\nBo', ("Lee, Ada", "Bo")),
        ("50 Cent\nJ. R. Ewing\nAnne-Marie\n7", ("50 Cent", "J. R. Ewing", "Anne-Marie", "7")),
        ("Ada\nada", ("Ada", "ada (2)")),
        (" ,\n-\n", ()),
    ],
)
def test_what_belongs_to_a_name_stays(text, names):
    assert read(text) == names


def test_fifty_names_fit_and_the_next_is_named():
    names = [f"Guest {number}" for number in range(1, 53)]
    assert len(read(", ".join(names[:50]))) == 50
    with pytest.raises(ValidationError, match=r"52 names, and 50 is the most.*“Guest 51”"):
        read(", ".join(names))


def test_a_name_that_is_too_long_is_named():
    with pytest.raises(ValidationError, match=r"“B{31}” is too long.*30 characters"):
        read("A" * 30 + "\n" + "B" * 31)
