"""How ballots and the impact of an amendment look in a terminal. All of it is plain text."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from regimento.cli.common import console, padded, printable, say, show_json, width
from regimento.cli.league_output import say_wrapped, show_moves, show_reversals
from regimento.cli.warning import warn
from regimento.support.i18n import _, ngettext, show_day

if TYPE_CHECKING:
    from regimento.app.amendments.drafts import Draft
    from regimento.app.amendments.impact import Impact, Rejudged
    from regimento.app.amendments.on_the_day import OnTheDay
    from regimento.app.amendments.study import Rewording
    from regimento.app.amendments.voting import BallotOutcome
    from regimento.core.league.ballots.ballot import Ballot
    from regimento.core.league.ballots.election import Election
    from regimento.core.league.standings.differences import Handover
    from regimento.simulation.report import Report

_FEW_EVENTS = 10
_BRIEF = 110  # characters of an event
_NARROWEST_PAIR = 64
_GUTTER = "   "


def report(
    outcome: "BallotOutcome",
    show: Callable[["Ballot | Election"], None],
    as_json: bool,
    preview: bool = False,
) -> None:
    warn(outcome.warnings)
    if as_json:
        show_json(outcome.as_json())
        return
    show(outcome.ballot)
    for rival in outcome.rivals:
        if rival.count and not rival.waits:
            say()
            show_result(rival, with_grounds=False)
    for remark in outcome.remarks:
        say_wrapped(remark)
    show_reversals(outcome.reversals)
    if preview:
        say(_("This was a preview, and nothing was recorded."))


def _cited(text: str, article: str | None) -> str:
    from regimento.app.amendments.notices import cited

    return cited(text, article)


def _proposal_heading(ballot: "Ballot") -> None:
    message = _("Proposal {number}, “{title}”, by {name} on {date}")
    said = {"title": ballot.title, "name": ballot.proposer, "date": show_day(ballot.date)}
    say_wrapped(message.format(number=ballot.number, **said))
    if ballot.game:
        say_wrapped(_("It amends the game, {game}.").format(game=ballot.game))
    if ballot.proposal.starts and not ballot.closed:
        say(
            _("It would take effect no sooner than {date}.").format(
                date=show_day(ballot.proposal.starts)
            )
        )


def _heading(poll: "Ballot | Election") -> None:
    from regimento.app.amendments import notices
    from regimento.core.league.ballots.election import Election

    if isinstance(poll, Election):
        message = _("Ballot {number}, “{title}”, opened on {date}")
        say_wrapped(message.format(number=poll.number, title=poll.title, date=show_day(poll.date)))
        say_wrapped(_("Nominees: {names}").format(names=", ".join(poll.nominees)))
    else:
        _proposal_heading(poll)
    for sentence in notices.terms(poll):
        say_wrapped(sentence)


def _prospect(poll: "Ballot | Election") -> str:
    from regimento.app.amendments import notices

    text = notices.prospect(poll)
    return text and _cited(text, poll.procedure.article("passes")) + "."


def show_opened(poll: "Ballot | Election") -> None:
    from regimento.core.league.ballots.election import Election

    _heading(poll)
    electors = _("Who may vote: {names}").format(names=", ".join(poll.procedure.electors))
    say_wrapped(_cited(electors, poll.procedure.article("electorate")))
    if prospect := _prospect(poll):
        say_wrapped(prospect)
    hint = _("See what it would change: regimento amend impact {number}")
    if isinstance(poll, Election):
        hint = _("To vote: regimento amend vote {number} NAME NOMINEE")
    say(hint.format(number=poll.number))


def show_standing(poll: "Ballot | Election") -> None:
    from regimento.core.league.ballots.election import Election

    message = _("Proposal {number} has {tally}.")
    if poll.secret or isinstance(poll, Election):
        message = _("Ballot {number}: {tally}.")
    so_far = message.format(number=poll.number, tally=poll.summary)
    say_wrapped(f"{so_far} {_prospect(poll)}".strip())


def show_result(poll: "Ballot | Election", with_grounds: bool = True) -> None:
    from regimento.app.amendments import notices
    from regimento.core.league.ballots.election import Election

    said = {"number": poll.number, "date": show_day(poll.closed), "tally": poll.summary}
    if isinstance(poll, Election):
        _show_election_result(poll, said)
        return
    if not poll.count:
        say(_("Proposal {number} was withdrawn on {date}.").format(**said))
        return
    message = _("Proposal {number} was rejected on {date}, with {tally}")
    if poll.in_force:
        message = _("Proposal {number} passed on {date}, with {tally}")
    elif poll.count.passed:
        message = _("Proposal {number} had the votes on {date}, with {tally}")
    say_wrapped(_cited(message.format(**said), poll.procedure.article("passes")) + ".")
    for line in poll.grounds() if with_grounds else ():
        say_wrapped(line.lstrip(), 2 + len(line) - len(line.lstrip()))
    if sequel := notices.sequel(poll):
        say_wrapped(sequel)
    if poll.in_force:
        say(_("It is in force from {date}.").format(date=show_day(poll.in_force)))


def _show_election_result(election: "Election", said: Mapping[str, object]) -> None:
    from regimento.app.amendments import notices

    if not election.count:
        say(_("Election {number} was called off on {date}.").format(**said))
        return
    text = _("Election {number} closed on {date}: {tally}").format(**said)
    say_wrapped(_cited(text, election.procedure.article("wins_election")) + ".")
    say_wrapped(notices.sequel(election))
    if election.finalists and not election.runoff:
        say(_("To hold it: regimento amend runoff {number}").format(**said))


def show_ballot(poll: "Ballot | Election") -> None:
    from regimento.core.league.ballots.election import Election
    from regimento.core.league.store.entries import Choice

    _heading(poll)
    votes = poll.votes
    headings = _("For: {names}"), _("Against: {names}"), _("Abstaining: {names}")
    sides = {
        heading: [name for name in votes if votes[name] is choice]
        for choice, heading in zip(Choice, headings, strict=True)
    }
    if isinstance(poll, Election):
        del sides[headings[0]]
        for nominee in filter(poll.backers, poll.nominees):
            names = ", ".join(poll.backers(nominee))
            say_wrapped(_("For {nominee}: {names}").format(nominee=nominee, names=names))
    else:
        # Its translations are voted on with it.
        for text in filter(None, (poll.source.text, poll.source.translations)):
            say("\n" + textwrap.indent(text.expandtabs(4).strip("\n"), "    ") + "\n")
    silent = _("No vote by name: {names}") if poll.closed else _("Yet to vote: {names}")
    lists = sides | {
        _("Voted: {names}"): poll.voted if poll.secret else [],
        silent: poll.yet_to_vote,
        _("Not electors, so not counted: {names}"): [
            name for name in poll.entries if name not in poll.procedure.electors
        ],
    }
    for message, listed in lists.items():
        if listed:
            say_wrapped(message.format(names=", ".join(listed)))
    if any(poll.hands):
        say(_("By show of hands: {tally}").format(tally=poll.hands))
    if poll.closed:
        show_result(poll)
    else:
        show_standing(poll)


def show_list(ballots: Sequence["Ballot | Election"]) -> None:
    if not ballots:
        say(_("Nothing has been proposed yet; see: regimento amend propose --help"))
    digits = max((len(str(ballot.number)) for ballot in ballots), default=0)
    letters = max((len(_(ballot.status)) for ballot in ballots), default=0)
    for ballot in ballots:
        day, status = show_day(ballot.closed or ballot.date), _(ballot.status)
        start = f"{ballot.number:<{digits}}  {day}  {status:<{letters}}  "
        say_wrapped(f"{start}{ballot.title} ({ballot.summary})", 0, len(start))


def _broken(lines: Sequence[str], room: int) -> Iterator[str]:
    for line in map(printable, lines or ["–"]):
        margin = "|     " if line.startswith("| ") else ""
        yield from textwrap.wrap(line, room, subsequent_indent=margin, break_on_hyphens=False)


def _pair(before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    """Two columns, or on a narrow screen one text above the other."""
    sides = {_("Before:"): before, _("After:"): after}
    if width() < _NARROWEST_PAIR:
        for heading, lines in sides.items():
            yield from (heading, *(f"  {line}" for line in _broken(lines, width() - 4)))
        return
    room = (width() - 2 - len(_GUTTER)) // 2
    columns = ([heading, *_broken(lines, room)] for heading, lines in sides.items())
    for left, right in zip_longest(*columns, fillvalue=""):
        yield f"{padded(left, room)}{_GUTTER}{right}".rstrip()


def show_wording(draft: "Draft", wording: Sequence["Rewording"]) -> None:
    from regimento.core.language.regulation import cite
    from regimento.core.league.ballots.ballot import title_of

    say_wrapped(title_of(draft.source))
    if not wording:
        say(_("The rules already say this."))
    for each in wording:
        say()
        say_wrapped(" – ".join(filter(None, (cite(each.article), each.title))))
        for line in _pair(each.before, each.after):
            say(f"  {line}")
    for remark in draft.drift.remarks:
        say()
        say_wrapped(remark)


def _show_events(heading: str, events: Sequence["Rejudged"], everything: bool) -> None:
    if events:
        say("\n" + heading.format(count=len(events)))
    shown = events if everything else events[:_FEW_EVENTS]
    for event in shown:
        text = event.text if everything else textwrap.shorten(event.text, _BRIEF, placeholder=" …")
        say_wrapped(f"#{event.entry}  {text}", 2, 6)
        if event.verdict:
            message = _("would be {verdict}") if event.holds else _("would not be {verdict}")
            say_wrapped(message.format(verdict=event.word), 6)
        for article, reason in event.reasons:
            say_wrapped(_cited(reason or _("the rules forbid this"), article), 6)
    if hidden := len(events) - len(shown):
        say("  " + ngettext("and {count} more", "and {count} more", hidden).format(count=hidden))


def _show_handovers(titles: Sequence["Handover"]) -> None:
    if titles:
        say("\n" + _("Titles that change hands:"))
    for title, season, *holders in titles:
        before, after = (", ".join(names) or _("nobody") for names in holders)
        say_wrapped(f"{title} {season or ''}".strip() + f": {before} → {after}", 2)


def show_on_the_day(day: "OnTheDay", everything: bool) -> None:
    say()
    for sentence in day.sentences():
        say_wrapped(sentence, 0, 0)
    show_reversals(day.reversals)
    if day.moves:
        say()
        show_moves(day.moves, len(day.moves) if everything else _FEW_EVENTS)
    _show_handovers(day.titles)


def show_impact(impact: "Impact", draft: "Draft", everything: bool) -> None:
    from regimento.core.league.standings.tables import main_table

    say()
    if impact.changed:
        say(_("Had it always held:"))
    else:
        say_wrapped(_("Had it always held, no result, table or title would be different."), 0, 0)
    _show_events(_("Events judged differently: {count}"), impact.reversed, everything)
    _show_events(_("Events that would have been refused: {count}"), impact.refused, everything)
    main = getattr(draft.after.program.tables.get(main_table(draft.after)), "name", None)
    latest = {move.table: move.season for move in impact.moves}
    moves = [
        move
        for move in impact.moves
        if everything or move.table == main or move.season == latest[move.table]
    ]
    if moves:
        say()
        show_moves(moves, len(moves) if everything else _FEW_EVENTS)
    _show_handovers(impact.titles)
    for number in impact.ballots:
        message = _("The ballot on proposal {number} would have gone the other way.")
        say("\n" + message.format(number=number))
    if impact.changed:
        say()
        closing = _("This last part is only a replay, and is not what is being voted on.")
        if len(moves) < len(impact.moves):
            closing += " " + _("--all shows every table of every season.")
        say_wrapped(closing, 0, 0)


def show_comparison(report: "Report") -> None:
    from regimento.simulation import terminal

    say("\n" + _("Bots played the same matches before (A) and after (B)."))
    terminal.show(report, console())
    if report.stopped == "nothing_finishes":
        warn([_("the bots finished none of their first matches; check that a match can end")])
