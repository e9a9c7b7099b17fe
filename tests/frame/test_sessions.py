from django.contrib.sessions.models import Session

from scoresheet.models import Holding

# {"browser": "released-browser"}, as the first release's own session backend signed it.
SECRET = "a secret for the session of the first release, 0123456789"
SIGNED = (
    "eyJicm93c2VyIjoicmVsZWFzZWQtYnJvd3NlciJ9:1xh7O6:G6OWAnyIdrO_VysEChSkIDcEkPyW4nRyQ_Of_i9UcQg"
)


def test_a_session_of_the_first_release_still_opens_its_games(visitor, settings):
    visitor.score("threes", 9)
    Holding.objects.update(browser="released-browser")
    assert visitor.get("").status_code == 404

    settings.SECRET_KEY = SECRET
    Session.objects.update(session_data=SIGNED)
    assert b"Threes, Player 1, 9" in visitor.get("").content
