"""Making a proposal: by tapping a figure in the regulation, or in a text box.

Each form answers with its own page again until `do` is `propose`. A script sends it as one types,
and takes from the answer only the part that has changed.
"""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from regimento.app.amendments import checking, composing, figures, proposing
from regimento.app.amendments.drafts import AmendmentText
from regimento.app.amendments.starters import starter
from regimento.consolidated import Consolidated, consolidate
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.events import day_of
from regimento.server.amending import jobs
from regimento.server.amending.ballots import Typed, address_of
from regimento.server.amending.effects import seconds_to_simulate
from regimento.server.amending.touch import editor_address, touchable
from regimento.server.amending.vocabulary import vocabulary
from regimento.server.failures import Failure
from regimento.server.league_pages import EXTRAS, Values, site_of
from regimento.server.pages import page, see
from regimento.server.turns import in_turn
from regimento.server.visits import Member, Visit
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _, language
from regimento.support.text import quoted

router = APIRouter(include_in_schema=False)
_NOTHING_YET: Values = {"ballot": None, "study": None, "simulation": None, "checked": None}


class Written(BaseModel):
    text: str = ""
    starts: str = ""
    applies_from: str = ""
    rival_of: str = ""
    do: str = "check"

    def motion(self, game: bool) -> jobs.Motion:
        rival = self.rival_of.strip()[:20]
        if rival and not rival.isdecimal():
            raise RegimentoError(_("there is no proposal {number}").format(number=quoted(rival)))
        days = (day_of(self.starts or None), day_of(self.applies_from or None))
        text = self.text.replace("\r\n", "\n")
        return jobs.Motion(text, game, *days, int(rival) if rival else None)


def _in_the_regulation(visit: Visit, values: Values) -> Values:
    site, wording, text = site_of(visit), values["wording"], values["text"]
    if not visit.credential or (wording and wording is not site.law.current):
        return {"touch": None}
    assert isinstance(text, Consolidated)
    game = not wording
    rules = site.game.rules if game and site.game else site.law.current.rules
    work = partial(touchable, rules, text, game)
    return {"touch": visit.club.memo().get(("touchable", game, language()), work)}


EXTRAS["regulation.html"] = _in_the_regulation


def _barred(visit: Visit) -> Failure | None:
    try:
        proposing.check_may_propose(visit.club, visit.actor)
    except RegimentoError as error:
        return visit.failure(error)
    return None


def _figure_page(visit: Visit, game: bool, name: str, value: str, values: Values) -> Response:
    rules = composing.rules_to_amend(visit.club, visit.actor, game)
    figure = figures.named(rules, name)
    if figure is None:
        raise Unknown(str(figures.unknown(rules, name)))
    marked = touchable(rules, consolidate(rules), game)
    return page(
        visit,
        "figure.html",
        **site_of(visit).values(),
        **{**_NOTHING_YET, **values},
        barred=_barred(visit),
        figure=figure,
        part=marked.text.find(figure.citation),
        editor=marked.editor,
        game=game,
        value=value,
    )


def _editor_page(visit: Visit, game: bool, written: Written, values: Values) -> Response:
    site = site_of(visit)
    rules = composing.rules_to_amend(visit.club, visit.actor, game)
    rivals = (b for b in site.open_ballots if isinstance(b, Ballot) and bool(b.game) == game)
    words = visit.club.memo().get(("vocabulary", game, language()), partial(vocabulary, rules))
    return page(
        visit,
        "amend.html",
        **site.values(),
        **{**_NOTHING_YET, **values},
        barred=_barred(visit),
        written=written,
        articles=[each for each in consolidate(rules).articles if not each.repealed],
        rivals=[(str(each.number), f"{each.number}. {each.title}") for each in rivals],
        vocabulary=words,
        editor=editor_address(game),
        game=game,
    )


async def _tried(visit: Visit, motion: jobs.Motion, simulate: bool = True) -> Values:
    effect = await visit.in_worker(partial(jobs.effect, visit.actor, motion))
    if not (effect.is_for_game and simulate):
        return {"study": effect}
    try:
        work = partial(jobs.simulate, visit.actor, motion, seconds_to_simulate())
        return {"study": effect, "simulation": await visit.in_worker(work)}
    except Failure as failure:
        return {"study": effect, "simulation": failure}


async def _proposed(visit: Visit, motion: jobs.Motion) -> Response:
    made = await visit.in_worker(partial(jobs.propose, visit.actor, motion))
    told = _("It is proposed. Cast your own vote, and tell the club.")
    return see(visit, address_of(made.number), told, *made.warnings)


def _add(game: bool) -> None:
    editor = editor_address(game)

    @router.get(editor + "/{name}")
    async def figure(visit: Member, name: str) -> Response:
        return await in_turn(visit, partial(_figure_page, visit, game, name, "", {}))

    @router.post(editor + "/{name}")
    async def set_figure(visit: Member, name: str, value: Typed = "", do: Typed = "") -> Response:
        try:
            text = await visit.in_worker(partial(jobs.compose, visit.actor, name, value, game))
            if do == "propose":
                return await _proposed(visit, jobs.Motion(text, game))
            if do == "write":
                return await in_turn(
                    visit, partial(_editor_page, visit, game, Written(text=text), {})
                )
            found = await _tried(visit, jobs.Motion(text, game), simulate=do != "check")
        except Failure as failure:
            found = {"failure": failure}
        return await in_turn(visit, partial(_figure_page, visit, game, name, value, found))

    @router.get(editor)
    async def start(visit: Member, article: str = "", whole: str = "") -> Response:
        def begun() -> Response:
            text = starter(visit.club, visit.actor, article, bool(whole), game)
            return _editor_page(visit, game, Written(text=text), {"article": article})

        return await in_turn(visit, begun)

    @router.post(editor)
    async def write(visit: Member, written: Annotated[Written, Form()]) -> Response:
        found: dict[str, object] = {}
        try:
            motion = written.motion(game)
            text = AmendmentText(motion.text)
            work = partial(checking.check, actor=visit.actor, amendment=text, game=game)
            found["checked"] = checked = await visit.in_worker(work)
            if checked.mistakes and written.do != "check":
                raise RegimentoError(_("first mend what is listed under the text"))
            if written.do == "propose":
                return await _proposed(visit, motion)
            if written.do == "try":
                found |= await _tried(visit, motion)
        except RegimentoError as error:
            found["failure"] = visit.failure(error)
        return await in_turn(visit, partial(_editor_page, visit, game, written, found))


_add(game=False)
_add(game=True)
