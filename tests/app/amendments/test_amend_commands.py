"""The commands and their JSON, and the walk in docs/amendments.md."""

import json
import re
import shlex
from pathlib import Path

from manual import fenced, transcript
from running import command

from .clubs import MAJORITY_60, TEN, THREE_POINTS, war_club


def test_the_walk_in_the_manual(capsys):
    """A `rules` block is saved under the name in its first line. `…` stands for any output."""
    blocks = fenced("amendments.md")
    assert {kind for kind, _block in blocks} == {"rules", "console", "python"}
    for kind, block in blocks:
        if kind == "rules":
            Path(block.split()[1]).write_text(block, "utf-8")
        elif kind == "python":
            exec(block, {})
        for line, shown in transcript(block):
            status, out, err = command(capsys, *shlex.split(line))
            assert (status, err) == (0, ""), line
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("…"))
            assert not shown or re.fullmatch(pattern, " ".join(out.split())), out


def test_a_ballot_through_the_commands_in_json(capsys):
    war_club()

    def answer(*words):
        status, out, _err = command(capsys, "amend", *words, "--json")
        assert status == 0
        return json.loads(out)

    assert answer("impact", MAJORITY_60)["changed"] is False
    assert answer("propose", MAJORITY_60, "--by", "Ana", "--date", "2024-06-01")["proposal"] == 1
    for name, choice in zip(TEN, ["yes"] * 3 + ["no", "abstain"], strict=False):
        answer("vote", 1, name, choice, "--date", "2024-06-02")
    status, out, err = command(capsys, "amend", "vote", 1, "Zeca", "yes", "--json")
    assert (status, out, "Art. 21 § 1" in err) == (1, "", True)
    assert command(capsys, "amend", "vote", 1, "Ana", "maybe")[0] == 2
    assert answer("close", 1, "--no", 1, "--preview")["passed"] is False
    result = answer("close", 1, "--date", "2024-06-03")
    assert [result[key] for key in ("passed", "yes", "no", "abstain")] == [True, 3, 1, 1]
    assert command(capsys, "amend", "close", 1)[0] == 1
    assert answer("list")[0] | {"warnings": []} == answer("show", 1)


def test_a_rejection_shows_the_article_that_decided_it(capsys):
    war_club().move(MAJORITY_60)
    out = command(capsys, "amend", "close", 1, "--yes", 3)[1]
    assert "was rejected" in out
    assert "the quorum was not met  (Art. 21 § 2)" in out


def test_show_list_and_log_follow_a_ballot_to_its_end(club, capsys):
    assert "Nothing has been proposed" in command(capsys, "amend", "list")[1]
    club.vote(club.move(THREE_POINTS + "\n  # \x1b[2J[bold]"), "Bia", "no", date="2024-06-02")
    out = command(capsys, "amend", "show", 1)[1]
    assert "Against: Bia\nYet to vote: Ana, Caio, Duda" in out
    assert "It needs 2 more votes in favour (Art. 4)" in out
    assert "\x1b" not in out
    assert "was withdrawn on" in command(capsys, "amend", "withdraw", 1)[1]
    assert "withdrawn  A change" in command(capsys, "amend", "list")[1]
    assert [line["text"] for line in club.log()[-3:]] == [
        "proposal 1, by Ana: A change",
        "vote on proposal 1, by Bia: no",
        "withdrawal of proposal 1",
    ]


def test_show_warns_the_voters(club, capsys):
    club.move("repeal article 4")
    club.move("amend article 3\n  > New words.")
    assert "unable to amend" in command(capsys, "amend", "show", 1)[2]
    assert command(capsys, "amend", "show", 2)[2] == ""
    club.enact("repeal article 3")
    assert "no longer fits: Art. 3 has been repealed" in command(capsys, "amend", "show", 2)[2]
