import pytest

ORIGIN = {"SCORESHEET_ORIGIN": "https://dice.example.org"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCORESHEET_ORIGIN", "http://dice.example.org"),
        ("SCORESHEET_ORIGIN", "https://dice.example.org/dice"),
        ("SCORESHEET_ORIGIN", "https://dice.example.org:port"),
        ("SCORESHEET_ADDRESS", "192.168.1.20:7776"),
        ("SCORESHEET_SECRET", "hunter2"),
        ("SCORESHEET_LANGUAGE", "tlh"),
        ("SCORESHEET_PDFS_PER_HOUR", "many"),
        ("SCORESHEET_GAMES_PER_BROWSER", "0"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/games"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost/games?colour=red"),
        ("DATABASE_URL", "postgresql://me:hunter2@/games?host={folder}"),
    ],
)
def test_a_bad_setting_stops_start_up_with_its_name(run, tmp_path, name, value):
    result = run("serve", "--port", 0, env={name: value.format(folder=tmp_path)})
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.split()[0], "hunter2" in line) == (1, name, False)


def test_behind_a_proxy_the_deployment_check_is_clean(run):
    assert run("check", "--deploy", env=ORIGIN).stdout.endswith("no issues (1 silenced).\n")
