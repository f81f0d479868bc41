"""A study, over HTTP, and its file."""

import csv
from collections import Counter
from pathlib import Path

import pytest

from paris_tui.errors import ParisError
from paris_tui.recording.reader import Session
from paris_tui.settings import Settings
from paris_tui.web.study_file import parse_study, study_text
from tests.web.hosting import STUDY, Hosted, Phone, study_file


def rows(name):
    with Path("room", name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


def folder_bytes():
    """SQLite's locks are this process's, and closing its shared memory here would drop them."""
    files = (file for file in Path("room").iterdir() if not file.name.endswith("-shm"))
    return {file.name: file.read_bytes() for file in files}


def at_the_feed(url, warmth=5):
    phone = Phone(url)
    phone.do("consent")
    phone.do("answer", **{"q-warmth": warmth})
    return phone


def finish(phone, news):
    while phone.page.items:
        phone.rate()
    return phone.do("answer", **{"q-warmth": 0, "q-news": news})


def test_from_consent_to_the_completion_link():
    with Hosted(study=study_file()) as host:
        before = folder_bytes()
        phone = Phone(f"{host.url}?PROLIFIC_PID=5f3aPID&STUDY_ID=st1&SESSION_ID=se1")
        assert "You may <stop> at any time." in phone.page.text
        assert phone.do("rate", place=0, rating=10).status == 403
        assert folder_bytes() == before

        assert phone.do("consent").name == "questions"
        assert phone.do("rate", place=0, rating=10).status == 400
        phone.open()
        assert phone.do("answer", **{"q-warmth": 11}).status == 422
        assert phone.do("answer", **{"q-warmth": 7}).name == "feed"
        assert [phone.rate().name for _ in range(3)] == ["feed", "feed", "questions"]
        assert "ABC123" not in phone.page.html
        assert 'value="0" required checked' in phone.do("answer", **{"q-warmth": 0}).html
        assert "https://example.org/done?cc=ABC123" in finish(phone, news=2).html
        host.call(host.room.write_session())

        assert [row[3:] for row in rows("answers.csv")] == [
            ["warmth", "before", "7"],
            ["warmth", "after", "0"],
            ["news", "after", "'=1+1"],
        ]
        assert rows("identities.csv") == [["seat 1", "5f3aPID", "st1", "se1"]]
        holding = [name for name, data in folder_bytes().items() if b"5f3aPID" in data]
        assert holding == ["identities.csv"]


def test_conditions_are_balanced_and_each_shows_only_what_it_should():
    locked = '[[conditions]]\nname = "locked"\nlambda = 0.6\ndial = "locked"\n'
    with Hosted(study=study_file(STUDY + locked)) as host:
        phones = [at_the_feed(host.url) for _ in range(6)]
        for phone, person in zip(phones, host.room.people.values(), strict=True):
            html, number = phone.page.html, person.condition
            assert ('type="range"' in html) == ("takes effect after" in html) == (number > 0)
            assert ("Conserve" in html) == ("blue" in html) == (number == 1)
            assert phone.do("turn", discovery=1).status == (200 if number == 1 else 400)
            assert person.seat.now.discovery == [0, 1, 0.6][number]
        events = Session(host.call(host.room.write_session())).events()
        assert len({id(person.seat.simulation) for person in host.room.people.values()}) == 3
    assert set(zip(events.condition, events.recommender, strict=True)) == {
        ("control", "nmf"),
        ("dial", "bridge"),
        ("locked", "bridge"),
    }
    study = parse_study(STUDY + locked, Settings())
    blocks = [tuple(study.assign(3 * block + n) for n in range(3)) for block in range(60)]
    assert all(sorted(block) == [0, 1, 2] for block in blocks)
    assert len(Counter(blocks)) == 6


def test_the_same_id_gets_the_same_seat_on_any_device_and_after_a_restart():
    with Hosted(study=study_file()) as host:
        link = f"{host.url}?PROLIFIC_PID="
        waiting = Phone(link + "abc")
        shown = at_the_feed(link + "abc").rate().titles
        assert waiting.do("consent").titles == shown
        assert waiting.open(link + "another").name == "consent"  # a shared computer
        assert Phone(link + "{{%PROLIFIC_PID%}}").page.status == 400
    with Path("room/identities.csv").open("a") as file:
        file.write("seat 2,killed before its commit,,\r\nseat 3,cut")
    with Hosted(resume=True) as host:
        assert Phone(link + "abc").page.titles == shown
        assert (len(rows("identities.csv")), len(rows("answers.csv"))) == (1, 1)


def test_a_withdrawal_leaves_no_trace_in_any_file_and_changes_nobody_elses_data():
    with Hosted(study=study_file()) as host:
        phones = [at_the_feed(f"{host.url}?PROLIFIC_PID=person{n}x") for n in range(1, 9)]
        leaving = phones.pop(2)
        for rating in (1, "pass", 10):
            leaving.rate(rating)
            for phone in phones[: 7 if rating != 10 else 4]:
                phone.rate()
        finish(leaving, news=3)
        before = Session(host.call(host.room.write_session())).events()
        Path("room/report.html").write_text("seat 3")
    traces = [b"person3x", b"seat 3", b'"rating": 1.0', b"<i>Friends</i>\r", b'"<i>Friends</i>"}']

    def found():
        return {trace for trace in traces for data in folder_bytes().values() if trace in data}

    with Hosted(resume=True) as host:
        traces.append(host.room.people[3].key.encode())
        assert found() == set(traces)
        assert leaving.do("withdraw").name == "left"
        assert found() == set()
        assert leaving.open().name == "code"
        shown = phones[-1].open().titles
    with Hosted(resume=True) as host:
        assert phones[-1].open().titles == shown
        session = Session(host.call(host.room.write_session()))
        assert "seat 3" not in session.header.users
        after, kept = session.events(), before.time != 0
        kept[[n for n, time in enumerate(before.time) if time not in after.time]] = False
        assert (before.size - after.size, kept.sum()) == (4, after.size)
        assert before.shown_predicted[kept].tolist() == after.shown_predicted.tolist()
        assert phones[-1].rate().name == "questions"
        assert at_the_feed(host.url).page.name == "feed"
        assert max(host.room.people) == 9


def test_the_lists_end_early_if_the_items_do_and_questions_can_be_optional():
    text = STUDY.replace("lists = 3", "full_scale = true").replace(
        "choices", "optional = true\nchoices"
    )
    with Hosted(study=study_file(text), n_items=6) as host:
        phone = at_the_feed(host.url)
        assert phone.page.html.count('name="rating"') == 5 * 11
        assert "0 of 6" in phone.page.text
        assert "1 means dislike, and 10 means like." in phone.page.text
        assert finish(phone, news="").name == "finished"
        assert (host.room.ratings, rows("answers.csv")[-1][3:]) == (6, ["news", "after", ""])


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("lists = 3", "lists = 0", "lists must be a whole number"),
        ("lists = 3", "lists 3", "line 5"),
        ('"control"', "“control”", "straight quotes"),
        ("title =", "# title =", "title is missing"),
        ("lambda", "lamda", "condition 2: there is no key 'lamda'. Did you mean 'lambda'?"),
        ("lambda = 0.4", "lambda = 40", "lambda must be a number from 0 to 1, not 40"),
        ("lambda = 0.4", "lists = 4", "Move it above"),
        ('"nmf"', '"nmff"', "condition 1: There is no recommender 'nmff'"),
        ('"hidden"', '"off"', "dial must be"),
        ("labels = true", 'labels = "no"', "true or false"),
        ('name = "dial"', 'name = "Control"', "used twice"),
        ("[[conditions]]", "[[condition]]", "Did you mean 'conditions'?"),
        ("https://example.org", "javascript:example.org", "finish_url must be"),
        ('["after"]', '["during"]', "question 2: when must be"),
        ("[0, 10]", "[10, 0]", "low then high"),
        ("[0, 10]", "[0, 10]\nchoices = [1, 2]", "either scale"),
        ('"Radio"', '"=1+1"', "different answers"),
    ],
)
def test_a_mistake_in_the_file_is_named(old, new, named):
    with pytest.raises(ParisError) as error:
        parse_study(STUDY.replace(old, new), Settings())
    assert named in str(error.value)


def test_a_dial_that_can_do_nothing_is_pointed_out(capsys):
    with Hosted(study=study_file(STUDY.replace('"bridge"', '"popular"'))):
        said = capsys.readouterr().err
    assert "Check dial: popular has no dial" in said and "control" not in said


def test_a_file_from_windows_reads_the_same():
    Path("study.toml").write_bytes(STUDY.replace("\n", "\r\n").encode("utf-8-sig"))
    saved = parse_study(study_text(Path("study.toml")), Settings())
    assert vars(saved) | {"source": STUDY} == vars(parse_study(STUDY, Settings()))
